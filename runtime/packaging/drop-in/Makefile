# The runtime with a minimal libxml2 and SQLite inside. ../build-library runs this in the folder of one PLATFORM.

here := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
top := $(abspath $(here)/../../..)
xml := $(abspath ../sources/libxml2)
sqlite := $(abspath ../sources/sqlite3)
version := $(shell sed -n "s/^  version: '\(.*\)',/\1/p" $(top)/meson.build)

common := -fvisibility=hidden -ffunction-sections -fdata-sections -DNDEBUG
sqlite_flags := -DSQLITE_DQS=0 -DSQLITE_DEFAULT_MEMSTATUS=0 $(addprefix -DSQLITE_OMIT_, \
    AUTHORIZATION COMPILEOPTION_DIAGS COMPLETE DECLTYPE DEPRECATED GET_TABLE JSON LOAD_EXTENSION SHARED_CACHE TRACE)

ifeq ($(PLATFORM),linux)
  compiler := gcc
  common += -fPIC
  xml_options := --with-threads
  products := libbeckon.so libbeckon.a beckon.pc
else ifeq ($(PLATFORM),windows)
  tools := x86_64-w64-mingw32-
  compiler := $(tools)gcc
  common += -D__USE_MINGW_ANSI_STDIO=1 -DLIBXML_STATIC -DLIBXML_STATIC_FOR_DLL
  xml_options := --host=x86_64-w64-mingw32 --with-threads=win32
  quiet := -Wno-float-conversion # MinGW's isfinite() sets it off
  system := -lws2_32
  products := libbeckon.dll libbeckon.a
else ifeq ($(PLATFORM),wasm)
  compiler := emcc
  common += -sSUPPORT_LONGJMP=wasm
  fast := -O3 -flto -mbulk-memory -mnontrapping-fptoint -msign-ext -mexception-handling # calls cost more here
  xml_options := --host=wasm32-unknown-linux --without-threads
  sqlite_flags += -DSQLITE_THREADSAFE=0 -DSQLITE_OS_OTHER=1 -DSQLITE_TEMP_STORE=3 -DSQLITE_OMIT_WAL -DSQLITE_OMIT_LOCALTIME
  products := beckon.wasm
endif

# ccache does not know emcc.
CC := $(if $(filter emcc,$(compiler)),,$(shell command -v ccache)) $(compiler)
runtime_flags := -std=c17 -O2 $(fast) -Wall -Wextra -Wconversion -Wshadow $(quiet) $(WERROR) -ffp-contract=off -fno-math-errno \
    -DBECKON_VERSION='"$(version)"' -I$(top)/runtime/include -I$(top)/runtime/src \
    -isystem libxml2/include -isystem $(xml)/include -isystem $(sqlite)
runtime := $(patsubst $(top)/runtime/src/%.c,objects/%.o,$(shell find $(top)/runtime/src -name '*.c' | LC_ALL=C sort))
objects := $(runtime) sqlite3.o libxml2/.libs/libxml2.a
listener := $(patsubst $(top)/runtime/%.c,%.o,$(filter-out %/client.c,$(sort $(wildcard $(top)/runtime/link/*.c))))

.DELETE_ON_ERROR:
.PHONY: all
all: $(products) include/beckon/beckon.h include/beckon/link.h LICENSES.txt

include/%.h: $(top)/runtime/include/%.h
	install -D -m 644 $< $@

LICENSES.txt: $(top)/LICENSE
	{ echo '# Beckon'; cat $<; printf '\n# libxml2\n'; cat $(xml)/Copyright; printf '\n# SQLite\nPublic domain.\n'; } >$@

beckon.pc: $(top)/meson.build
	printf '%s\n' 'Name: Beckon' 'Description: Smart objects for games' 'Version: $(version)' \
	    'Cflags: -I$${pcfiledir}/include' 'Libs: -L$${pcfiledir} -lbeckon' 'Libs.private: -lm -pthread' >$@

$(sqlite)/sqlite3.c:
	cd $(sqlite) && ./configure --disable-tcl >/dev/null && $(MAKE) sqlite3.c >/dev/null 2>&1

sqlite3.o: $(sqlite)/sqlite3.c
	$(CC) $(common) -Os -w $(sqlite_flags) -c $< -o $@

libxml2/Makefile:
	mkdir -p libxml2
	cd libxml2 && $(xml)/configure -q --disable-maintainer-mode --disable-dependency-tracking --disable-shared \
	    --with-minimum --without-python --without-lzma --without-zlib $(xml_options) CC="$(CC)" CFLAGS="$(common) -Os -w" \
	    $(if $(filter emcc,$(compiler)),AR=emar RANLIB=emranlib) >/dev/null 2>&1

libxml2/.libs/libxml2.a: libxml2/Makefile
	$(MAKE) -C libxml2 libxml2.la >/dev/null 2>&1

objects/%.o: $(top)/runtime/src/%.c | libxml2/Makefile $(sqlite)/sqlite3.c
	mkdir -p $(@D)
	$(CC) $(common) $(runtime_flags) -MMD -MP -c $< -o $@

link/%.o: $(top)/runtime/link/%.c
	mkdir -p $(@D)
	$(CC) $(common) $(runtime_flags) -MMD -MP -c $< -o $@

# The names that the two headers declare, which alone are seen from outside.
exports.txt: $(top)/runtime/include/beckon/link.h $(top)/runtime/include/beckon/beckon.h
	gcc -E -P -I$(top)/runtime/include $< | grep -oE '\bbk_[a-z_0-9]+\(' | tr -d '(' | sort -u >$@

libbeckon.so: $(objects) $(listener)
	$(CC) -shared -s -Wl,--gc-sections,--exclude-libs,ALL,-z,defs,-soname,$@ $^ -lm -o $@

libbeckon.def: exports.txt
	{ echo 'LIBRARY libbeckon.dll'; echo EXPORTS; cat $<; } >$@

libbeckon.dll: $(objects) $(listener) libbeckon.def
	$(CC) -shared -s -static -Wl,--gc-sections,--no-insert-timestamp,--out-implib,$@.a $^ $(system) -o $@
	cp $@.a libbeckon.lib

# One object in which only the exports are global, so that a game may link its own SQLite or libxml2 too. The listener is
# another, so that a game that does not listen links no sockets.
libbeckon.a: $(objects) $(listener) exports.txt
	$(tools)ld -r $(if $(tools),,--gc-sections $$(sed '/_listener_/d; s/^/-u /' exports.txt)) $(objects) -o whole.o
	$(tools)ld -r $(listener) -o listener.o
	for each in whole.o listener.o; do $(tools)objcopy --strip-unneeded --keep-global-symbols=exports.txt $$each; done
	$(tools)ar rcsD $@ whole.o listener.o

web.o: $(top)/bindings/web/native/web.c $(top)/runtime/include/beckon/beckon.h | $(sqlite)/sqlite3.c
	$(CC) $(common) $(runtime_flags) -c $< -o $@

beckon.wasm: $(objects) web.o exports.txt
	$(CC) -O3 --no-entry -sWASM_BIGINT -sSTANDALONE_WASM -sSUPPORT_LONGJMP=wasm -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB \
	    -sTOTAL_STACK=1MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
	    -sEXPORTED_FUNCTIONS=_malloc,_free$$(grep -vE '_add_file|_listener_' exports.txt | sed 's/^/,_/' | tr -d '\n') \
	    $(objects) web.o -o $@

-include $(runtime:.o=.d) $(listener:.o=.d)

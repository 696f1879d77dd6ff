# With -fsanitize=fuzzer-no-link in c_args, as tests/fuzz/run sets it, these are libFuzzer programs. Otherwise they
# replay inputs/TARGET: a few seeds, and all that fuzzing has ever found.
is_fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
fuzz_args = ['-DCHECKOUT="@0@"'.format(meson.project_source_root())] + (is_fuzzing ? ['-DIS_FUZZING'] : [])
fuzz_support = static_library('fuzz-support', 'checksums.c', 'content.c', 'mutate.c', 'replay.c',
  c_args: fuzz_args,
  include_directories: test_includes,
  dependencies: core_dep,
)

foreach target : ['commands', 'definitions', 'expressions', 'packages', 'recordings', 'saves', 'sheets']
  objects = is_fuzzing and target == 'definitions' ? ['content.c', 'mutate.c'] : ['content.c']
  fuzzer = executable('fuzz-' + target, target + '.c',
    objects: fuzz_support.extract_objects(objects, 'checksums.c', is_fuzzing ? [] : 'replay.c'),
    c_args: fuzz_args,
    link_args: is_fuzzing ? '-fsanitize=fuzzer' : [],
    include_directories: test_includes,
    dependencies: [core_dep, player_dep],
  )
  if not is_fuzzing
    test('fuzz-' + target, fuzzer, args: meson.current_source_dir() / 'inputs' / target, env: test_env, suite: 'fuzz', timeout: 600)
  endif
endforeach

executable('fuzz-seeds', 'seeds.c', dependencies: player_dep)

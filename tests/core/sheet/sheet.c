/* Importing the tuning sheet as people save it, in CSV and .xlsx. */
#include "core/report/report.h"
#include "core/sheet/support.h"

#include <gsf/gsf.h>
#include <locale.h>

static char *import_bytes(const void *bytes, gsize size) {
    g_autoptr(EdProject) project = open_diner();
    return import_into(project, bytes, size);
}

static void assert_import(const char *csv, const char *expected) {
    g_autofree char *result = import_bytes(csv, strlen(csv));
    g_assert_cmpstr(result, ==, expected);
}

static void assert_refused(const char *csv, const char *cell, const char *cause) {
    g_autofree char *result = import_bytes(csv, strlen(csv));
    assert_error(result, cell, cause);
}

/* ---- Export ---- */

static char *export_without_baselines(EdTableKind kind) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GBytes) csv = ed_sheet_export_csv(project, kind);
    g_autoptr(GRegex) last = g_regex_new(",(\\(baseline\\)|b[0-9a-f]{6}[A-Za-z0-9+/=]+)\n", 0, 0, NULL);
    return g_regex_replace_literal(last, g_bytes_get_data(csv, NULL), -1, 0, "\n", 0, NULL);
}

static void test_exports_one_row_for_each_interaction(void) {
    g_autofree char *csv = export_without_baselines(ED_TABLE_INTERACTIONS);
    g_assert_cmpstr(csv, ==,
                    "object,interaction,fun,hunger,need:rest,eat,reason:rest,wash_hands,weight,attenuation,lockout\n"
                    "booth,nap,3.141592653589793,,30,,20 | 5,,1,0.1,0\n"
                    "counter,order,,60,,30,,,1,0.05,0\n"
                    "jukebox,play,22.50,,-5,,,,1.5,0.1,1h30m\n"
                    "jukebox,kick,1200,,,,,,1,0.1,0\n"
                    "machine,buy,,,,10,,,1,0.1,0\n"
                    "sink,wash,,,,,,10,1,0.1,0\n");
}

static void test_text_stays_text(void) {
    g_autofree char *csv = export_without_baselines(ED_TABLE_ATTRIBUTES);
    assert_contains(csv, "counter,code,text,'007\ncounter,motto,text,'=1+1\n");
    assert_import("object,attribute,value\ncounter,motto,=2+2\ncounter,code,'@A1",
                  "counter.code value: 007 > @A1\ncounter.motto value: =1+1 > =2+2");
}

/* ---- CSV ---- */

static const char two_changes[] = "counter.order eat: 30 > 40\njukebox.play fun: 22.50 > 30.5";

static void test_ways_of_saving_read_alike(void) {
    static const char *const ways[] = {
        "object,interaction,fun,eat\njukebox,play,30.5,\ncounter,order,,40\n",
        "object;interaction;fun;eat\r\njukebox;play;30,5;\r\ncounter;order;;40\r\n",
        "object\tinteraction\tfun\teat\njukebox\tplay\t30,5\t\ncounter\torder\t\t40",
        "object,interaction,fun,eat\rjukebox,play,\"30,5\",\rcounter,order,,40\r",
        "\xEF\xBB\xBFobject,interaction,fun,eat\njukebox,play,30.5,\ncounter,order,,40\n",
        "sep=;\nobject;interaction;fun;eat\njukebox;play;+30,50;\ncounter;order;;40,0\n",
        " OBJECT , Interaction ,Need: Fun, EAT\n Jukebox , PLAY ,\xC2\xA0"
        "30.5 , \nCounter,Order,, 40\n",
        "eat,fun,interaction,object\n,3.05E+01,play,jukebox\n40,,order,counter\n",
        "Tuning, week 3; draft\n\n,,,\nobject,interaction,fun,eat\n\nMusic,,,\njukebox,play,30.5,\n,,,\n"
        "object,interaction,fun,eat\ncounter,order,,40\n\nTotal,,30.5,40\n",
        ",object,Notes,interaction,fun,eat,\n1,jukebox,\"more "
        "fun,\n\"\"please\"\"\",play,30.5,,why\n2,counter,,order,,40,\n",
        "\"object\",\"interaction\",\"fun\",\"eat\"\n\"jukebox\",\"play\",\"30.5\"\n\"counter\",\"order\",\"\","
        "\"40\"\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        assert_import(ways[i], two_changes);
}

static char *import_encoded(const char *csv, const char *saved_in, const char *named) {
    gsize size = 0;
    g_autofree char *bytes = g_convert_with_fallback(csv, -1, saved_in, "UTF-8", "?", NULL, &size, NULL);
    g_autoptr(EdProject) project = open_diner();
    return import_with(project, bytes, size, &(EdSheetOptions){ED_TABLE_ANY, .encoding = named});
}

static void test_encodings_are_named_not_guessed(void) {
    static const char *const cases[][2] = {{"WINDOWS-1250", "Łóżko"}, {"WINDOWS-1251", "Кровать"},
                                           {"WINDOWS-1252", "„5 €“"}, {"MACINTOSH", "König"},
                                           {"SHIFT_JIS", "ベッド"},   {"GBK", "床"},
                                           {"UTF-16BE", "Łóżko"},     {"UTF-32", "床"},
                                           {"UTF-16", "床"},          {"UTF-8", "床"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *csv = g_strdup_printf("object;key;de\r\njukebox;name;%s\r\n", cases[i][1]);
        g_autofree char *expected = g_strconcat("jukebox.name de:  > ", cases[i][1], NULL);
        g_autofree char *named = import_encoded(csv, cases[i][0], cases[i][0]),
                        *unnamed = import_encoded(csv, cases[i][0], NULL);
        g_assert_cmpstr(named, ==, expected);
        if (g_str_equal(cases[i][0], "UTF-8") || g_str_equal(cases[i][0], "UTF-16"))
            g_assert_cmpstr(unnamed, ==, expected);
        else
            assert_error(unnamed, g_str_has_prefix(cases[i][0], "UTF") ? "this is not text" : "C2",
                         "name its encoding");
    }
    /* By itself the first cell would pass for UTF-8. */
    g_autofree char *result =
        import_encoded("object;key;ru\njukebox;name;Рё\nsink;name;Раковина", "WINDOWS-1251", NULL);
    assert_error(result, "C2", "not UTF-8");
}

static void test_numbers_need_no_encoding(void) {
    static const char *const pages[] = {"WINDOWS-1250", "WINDOWS-1251", "WINDOWS-1252", "ISO-8859-2"};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autofree char *result = import_encoded(
            "Łóżko Кровать\nobject;interaction;hunger;§\ncounter;order;1\u00A0234,5;Łóżko Кровать", pages[i], NULL);
        g_assert_cmpstr(result, ==, "counter.order hunger: 60 > 1234.5");
    }
}

static void test_narrow_encoding_loses_no_translation(void) {
    static const char *const pages[] = {"WINDOWS-1251", "WINDOWS-1252", "ASCII"};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autofree char *result =
            import_encoded("object,key,de,ja\ncounter,name,Tresen für Süßes,カウンター\n", pages[i], pages[i]);
        g_assert_cmpstr(result, ==, "");
    }
    assert_refused("object,key,ja\ncounter,name,????? 2\n", "C2", "lost letters");
}

static void test_day_numbers_are_taken_for_dates(void) {
    assert_refused("object,interaction,hunger\ncounter,order,45413", "C2", "looks like a date");
    assert_refused("object;interaction;weight\njukebox;play;45413,00", "C2", "looks like a date");
    assert_refused("need,per_hour\nhunger,45413", "B2", "looks like a date");
    assert_refused("path,value\ncounter/till/wait,45413", "B2", "looks like a date");
    assert_import("object,interaction,hunger\ncounter,order,+45413", "counter.order hunger: 60 > 45413");
    assert_import("object,interaction,fun\njukebox,kick,45413", "jukebox.kick fun: 1200 > 45413");
    assert_import("object,interaction,hunger\ncounter,order,90000", "counter.order hunger: 60 > 90000");

    g_autoptr(EdProject) project = open_diner();
    ed_project_set(project, ed_project_find(project, BK_KIND_NEED, "hunger"), "max", "1000");
    const char *csv = "object,interaction,hunger\ncounter,order,45413";
    g_autofree char *result = import_into(project, csv, strlen(csv));
    g_assert_cmpstr(result, ==, "counter.order hunger: 60 > 45413");
}

static void test_numbers_as_people_write_them(void) {
    static const char *const cases[][2] = {
        {"1.234,5", "1234.5"},
        {"1,234.5", "1234.5"},
        {"1 234", "1234"},
        {"1’234.5", "1234.5"},
        {"−7", "-7"},
        {"１２．５", "12.5"},
        {",5", "0.5"},
        {"0,125", "0.125"},
        {"'12", "12"},
        {"1,234,567", "1234567"},
        {"0.30000000000000004", "0.3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *csv = g_strconcat("object;interaction;hunger\ncounter;order;", cases[i][0], NULL);
        g_autofree char *expected = g_strconcat("counter.order hunger: 60 > ", cases[i][1], NULL);
        assert_import(csv, expected);
    }
    assert_import("object;interaction;lockout\njukebox;play;90\ncounter;order;1,5 H\nsink;wash;10 min",
                  "counter.order lockout: 0 > 1h30m\nsink.wash lockout: 0 > 10m");
}

static void test_other_cells_settle_thousands(void) {
    assert_import("object;interaction;hunger;attenuation\ncounter;order;1.250;0,05", "counter.order hunger: 60 > 1250");
    assert_import("object;interaction;hunger;attenuation\ncounter;order;1.250;0.05", "counter.order hunger: 60 > 1.25");
    assert_import("object;interaction;fun\njukebox;kick;1,200", "");
    assert_refused("object;interaction;hunger\ncounter;order;1,250", "C2", "could be 1250 or 1.25");
}

static void test_wrong_values_are_refused_by_cell(void) {
    static const char *const cases[][3] = {
        {"hunger", "lots", "not a number"},   {"hunger", "-", "not a number"},
        {"hunger", "50%", "not a number"},    {"hunger", "nan", "not a number"},
        {"hunger", "1e999", "not a number"},  {"hunger", "0x10", "not a number"},
        {"hunger", "01.05.2024", "a date"},   {"hunger", "1-May", "a date"},
        {"hunger", "1/5", "a date"},          {"hunger", "01.05", "a date"},
        {"hunger", "2024-05-01", "a date"},   {"hunger", "=60*2", "formula"},
        {"eat", "2.5", "whole number"},       {"eat", "0", "1 or more"},
        {"lockout", "00:30:00", "or a time"}, {"lockout", "soon", "not a duration"},
        {"attenuation", "-1", "0 or more"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        /* The good change in the first row must not be made either. */
        g_autofree char *csv =
            g_strdup_printf("Title\r\n\r\nobject,interaction,weight,%s\r\nsink,wash,2,\r\ncounter,order,1,%s\r\n",
                            cases[i][0], cases[i][1]);
        assert_refused(csv, "D5", cases[i][2]);
    }
}

static void test_wrong_rows_and_columns_are_refused(void) {
    assert_refused("object,interaction,fun\npiano,play,3", "A2", "no object 'piano'");
    assert_refused("object,interaction,fun\njukebox,plya,3", "B2", "'plya'");
    assert_refused("object,interaction,fun\ncorner_booth,nap,3", "B2", "inherited");
    assert_refused("object,interaction,fun\njukebox,play,3\n,kick,4", "A3", "no object");
    assert_refused("object,interaction,fun\njukebox,play,3\nJukebox,play,3", "A3", "already has a row, at A2");
    assert_refused("object,interaction,fun,Fun\njukebox,play,3,4", "D1", "second column");
    assert_refused("object,interaction,hungre\ncounter,order,3", "C1", "did you mean 'hunger'");
    assert_refused("object,interaction,rest\nbooth,nap,3", "C1", "did you mean 'need:rest'");
    assert_refused("object,interaction,fun\njukebox,play,30,5", "D2", "more cells than the header");
    assert_refused("object,interaction,hunger,eat\ncounter,order,60", "D2", "ends before");
    assert_refused("object,interaction,fun\njukebox,play,\"3\nsink,wash,", "the quote", "C2");
    assert_refused("object,interaction,reason:rest\nbooth,nap,7", "C2", "20 | 5");
    assert_refused("need,agent,max\nfun,guest,5", "C2", "no max of its own");
    assert_refused("object,key,de\nsink,name,a\x01z", "C2", "U+0001");
    assert_refused("name,age\nann,3", "the sheet has no header row", "'object'");
    assert_refused("", "the sheet has no header row", "'object'");
    assert_refused("\xD0\xCF\x11\xE0 and so on", "this is an old .xls", ".xlsx");
    assert_refused("PK\3\4 and so on", "the workbook", "damaged");
}

static void test_what_the_checker_refuses_is_taken_back(void) {
    assert_refused("need,per_hour,min\nhunger,-3,0\nfun,-6,500", "C3", "fun min");
}

static void test_cells_add_change_and_remove(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autofree char *original = xml_of(project, NULL);
    const char *csv = "object,interaction,fun,hunger,eat,reason:rest,attenuation\n"
                      "counter,order,5,60,,1,\nbooth,nap,3.14159265358979,,,20 | 6,0.1\n";
    g_autofree char *result = import_into(project, csv, strlen(csv));
    g_assert_cmpstr(result, ==,
                    "booth.nap reason:rest: 20 | 5 > 20 | 6\n"
                    "counter.order fun:  > 5\ncounter.order eat: 30 > \ncounter.order reason:rest:  > 1\n"
                    "counter.order attenuation: 0.05 > 0.1");
    g_autofree char *counter = xml_of(project, "objects/counter.xml");
    assert_contains(counter, "  <interaction id=\"order\" name=\"Order lunch\">\n"
                             "    <!-- The best meal in town. -->\n"
                             "    <advertise need=\"hunger\" amount=\"60\"/>\n"
                             "    <advertise need=\"fun\" amount=\"5\"/>\n"
                             "    <serve reason=\"rest\" priority=\"1\"/>\n"
                             "    <graph>");

    g_assert_true(ed_project_undo(project));
    g_assert_null(ed_project_get_undo_label(project));
    g_autofree char *undone = xml_of(project, NULL);
    g_assert_cmpstr(undone, ==, original);
}

static void test_other_tables(void) {
    assert_import("Need,Agent,Start,Per hour\nhunger,,,-10\nhunger,guest,,-3",
                  "hunger per_hour: -12.5 > -10\nguest.hunger start: 60 > \nguest.hunger per_hour:  > -3");
    assert_import("object;attribute;value\n(world);open;FALSCH\ncounter;clean;WAHR\ncounter;price;1,25",
                  "(world).open value: true > false");

    g_autoptr(EdProject) project = open_diner();
    const char *csv = "object,key,en,PT_br,id\njukebox,play.name,Pick <a> song,Tocar & dançar,17\n";
    g_autofree char *result = import_into(project, csv, strlen(csv));
    g_assert_cmpstr(result, ==, "jukebox.play.name en:  > Pick <a> song\njukebox.play.name pt-BR:  > Tocar & dançar");
    g_autofree char *jukebox = xml_of(project, "objects/jukebox.xml");
    assert_contains(jukebox, "<text key=\"play.name\" language=\"pt-BR\">Tocar &amp; dançar</text>");
    assert_contains(jukebox, "name=\"Pick &lt;a");
}

/* ---- .xlsx ---- */

static void add_part(GsfOutfile *folder, const char *name, const char *xml) {
    GsfOutput *part = gsf_outfile_new_child(folder, name, FALSE);
    gsf_output_puts(part, xml);
    gsf_output_close(part);
    g_object_unref(part);
}

/* A workbook as some other program might write it. Style 1 is a built-in date, 2 a custom one, 3 a custom number. */
static GBytes *make_workbook(const char *worksheet, const char *settings) {
    GsfOutput *memory = gsf_output_memory_new();
    GsfOutfile *zip = gsf_outfile_zip_new(memory, NULL);
    GsfOutfile *relationships = GSF_OUTFILE(gsf_outfile_new_child(zip, "_rels", TRUE));
    add_part(relationships, ".rels",
             "<Relationships><Relationship Id='1' Type='x/officeDocument' Target='book.xml'/></Relationships>");
    add_part(relationships, "book.xml.rels",
             "<Relationships><Relationship Id='a' Type='x/worksheet' Target='/one.xml'/>"
             "<Relationship Id='b' Type='x/styles' Target='styles.xml'/>"
             "<Relationship Id='c' Type='x/sharedStrings' Target='strings.xml'/></Relationships>");
    gsf_output_close(GSF_OUTPUT(relationships));
    g_object_unref(relationships);
    g_autofree char *book = g_strconcat("<workbook xmlns:r='urn:r'><sheets><sheet name='Mine' r:id='a'/>"
                                        "<sheet name='Macros' state='veryHidden' r:id=''/></sheets>",
                                        settings, "</workbook>", NULL);
    add_part(zip, "book.xml", book);
    add_part(zip, "styles.xml",
             "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='dd\\.mmm'/>"
             "<numFmt numFmtId='165' formatCode='0.0 \"days\";[Red]-0.0'/></numFmts>"
             "<cellXfs><xf numFmtId='0'/><xf numFmtId='16'/><xf numFmtId='164'/><xf "
             "numFmtId='165'/></cellXfs></styleSheet>");
    add_part(zip, "strings.xml",
             "<sst><si><t>Object</t></si><si><r><t>inter</t></r><r><t>action </t></r><rPh><t>x</t></rPh></si>"
             "<si><t>fun</t></si><si><t>jukebox</t></si><si><t>play</t></si><si><t>kick</t></si></sst>");
    add_part(zip, "one.xml", worksheet);
    gsf_output_close(GSF_OUTPUT(zip));
    GBytes *bytes = g_bytes_new(gsf_output_memory_get_bytes(GSF_OUTPUT_MEMORY(memory)), (gsize)gsf_output_size(memory));
    g_object_unref(zip);
    g_object_unref(memory);
    return bytes;
}

static char *import_worksheet(const char *worksheet) {
    g_autoptr(GBytes) book = make_workbook(worksheet, "");
    return import_bytes(g_bytes_get_data(book, NULL), g_bytes_get_size(book));
}

#define TITLE_AND_HEADER                                                                                               \
    "<worksheet><sheetData><row r='1'><c r='B1' t='inlineStr'><is><t>A title</t></is></c></row>"                       \
    "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='s'><v>1</v></c><c t='s'><v>2</v></c></row>"                          \
    "<row><c r='B4' t='s'><v>3</v></c><c t='s'><v>4</v></c>"

static char *import_cell(const char *cell) {
    g_autofree char *worksheet = g_strconcat(TITLE_AND_HEADER, cell, "</row></sheetData></worksheet>", NULL);
    return import_worksheet(worksheet);
}

static void test_workbook_cells_read_alike(void) {
    static const char *const cells[] = {
        "<c><v>30.5</v></c>",
        "<c s='3'><v>30.500000000000004</v></c><c t='str'><v>a note with no header</v></c>",
        "<c><f>61/2</f><v>30.5</v></c>",
        "<c t='inlineStr'><is><t> 30,5 </t></is></c>",
        "<c t='str'><f>A9</f><v>30.5</v></c>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        g_autofree char *result = import_cell(cells[i]);
        g_assert_cmpstr(result, ==, "jukebox.play fun: 22.50 > 30.5");
    }
    g_autofree char *emptied = import_cell("<c t='str'><f>\"\"</f><v></v></c>");
    g_assert_cmpstr(emptied, ==, "jukebox.play fun: 22.50 >");
    g_autofree char *merged = import_worksheet(
        TITLE_AND_HEADER "<c><v>22.5</v></c></row><row><c r='C5' t='s'><v>5</v></c><c><v>1.234</v></c></row>"
                         "</sheetData><mergeCells><mergeCell ref='B4:B5'/></mergeCells></worksheet>");
    g_assert_cmpstr(merged, ==, "jukebox.kick fun: 1200 > 1.234");
}

static void test_workbook_cells_are_refused(void) {
    static const char *const cases[][3] = {
        {"<c s='1'><v>45413</v></c>", "Mine!D4", "date"},
        {"<c s='2'><v>45413</v></c>", "Mine!D4", "date"},
        {"<c t='d'><v>2024-05-01</v></c>", "Mine!D4", "date"},
        {"<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "Mine!D4", "#DIV/0!"},
        {"<c><f>61/2</f></c>", "Mine!D4", "no stored result"},
        {"<c t='b'><v>1</v></c>", "Mine!D4", "not a number"},
        {"<c t='s'><v>99</v></c>", "the workbook", "damaged"},
        {"<c r='A4'><v>1</v></c>", "cell A4", "out of order"},
        {"<c><v>1</c>", "the workbook", "damaged"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = import_cell(cases[i][0]);
        assert_error(result, cases[i][1], cases[i][2]);
    }
    g_autofree char *result = import_worksheet("<!DOCTYPE w [<!ENTITY a 'b'>]><worksheet>&a;</worksheet>");
    assert_error(result, "the workbook", "DOCTYPE");
}

static void test_uncalculated_workbook_is_refused(void) {
    static const char *const settings[] = {"<calcPr fullCalcOnLoad='1'/>",
                                           "<calcPr calcMode='manual' calcOnSave='false'/>",
                                           "<calcPr fullCalcOnLoad='0'/>"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(GBytes) book =
            make_workbook(TITLE_AND_HEADER "<c><f>10*1.5</f><v>0</v></c></row></sheetData></worksheet>", settings[i]);
        g_autofree char *result = import_bytes(g_bytes_get_data(book, NULL), g_bytes_get_size(book));
        if (i < 2)
            assert_error(result, "Mine!D4", "recalculate");
        else
            g_assert_cmpstr(result, ==, "jukebox.play fun: 22.50 > 0");
    }
}

static void test_cells_merged_sideways_are_refused(void) {
    g_autofree char *covered = import_worksheet(
        TITLE_AND_HEADER "</row></sheetData><mergeCells><mergeCell ref='C4:D4'/></mergeCells></worksheet>");
    assert_error(covered, "Mine!D4", "merged");
    g_autofree char *headings = import_worksheet(
        TITLE_AND_HEADER
        "<c><v>1</v></c></row><row><c r='B5' t='str'><v>Music</v></c></row></sheetData><mergeCells>"
        "<mergeCell ref='B1:XFD1'/><mergeCell ref='B5:D5'/><mergeCell ref='D3:E3'/></mergeCells></worksheet>");
    g_assert_cmpstr(headings, ==, "jukebox.play fun: 22.50 > 1");
}

static void test_damaged_workbook_is_never_misread(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GBytes) book = ed_sheet_export_xlsx(project, ED_TABLE_INTERACTIONS, NULL);
    gsize size = g_bytes_get_size(book);
    for (gsize at = 0; at < size; at += 7) {
        g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(book, NULL), size);
        bytes[at] ^= (guint8)(1U << at % 8);
        g_autoptr(EdSheetPlan) flipped = ed_sheet_plan(project, bytes, size, NULL);
        g_assert_true(flipped->error_count || !flipped->changes->len);
        g_autoptr(EdSheetPlan) cut = ed_sheet_plan(project, bytes, at, NULL);
        g_assert_cmpuint(cut->error_count, >, 0);
    }
}

/* ---- The editor's locale ---- */

static char *report_of(EdProject *project) {
    g_autoptr(EdReportContent) content = ed_report_content_new(ed_project_get_model(project), "diner", NULL);
    g_autoptr(EdReport) report = ed_report_run(content, &(EdReportOptions){"lunch", 180, 1, 2, 0}, NULL, NULL);
    g_autofree char *json = ed_report_json(report, NULL), *html = ed_report_html(report, report);
    return g_strconcat(json, html, NULL);
}

static void test_same_under_a_decimal_comma(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GBytes) book = ed_sheet_export_xlsx(project, ED_TABLE_ANY, NULL);
    g_autofree char *report = report_of(project);
    if (!use_decimal_comma())
        return;
    g_autoptr(GBytes) same_book = ed_sheet_export_xlsx(project, ED_TABLE_ANY, NULL);
    g_assert_true(g_bytes_equal(book, same_book));
    g_autofree char *same_report = report_of(project);
    g_assert_cmpstr(report, ==, same_report);
    test_numbers_as_people_write_them();
    test_workbook_cells_read_alike();
    setlocale(LC_NUMERIC, "C");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sheet/exports-one-row-for-each-interaction", test_exports_one_row_for_each_interaction);
    g_test_add_func("/sheet/text-stays-text", test_text_stays_text);
    g_test_add_func("/sheet/cells-add-change-and-remove-in-one-undo-step", test_cells_add_change_and_remove);
    g_test_add_func("/sheet/tunes-needs-attributes-and-translations", test_other_tables);
    g_test_add_func("/sheet/what-the-checker-refuses-is-taken-back", test_what_the_checker_refuses_is_taken_back);
    g_test_add_func("/sheet/csv/ways-of-saving-read-alike", test_ways_of_saving_read_alike);
    g_test_add_func("/sheet/csv/encodings-are-named-not-guessed", test_encodings_are_named_not_guessed);
    g_test_add_func("/sheet/csv/numbers-need-no-encoding", test_numbers_need_no_encoding);
    g_test_add_func("/sheet/csv/day-numbers-are-taken-for-dates", test_day_numbers_are_taken_for_dates);
    g_test_add_func("/sheet/csv/narrow-encoding-loses-no-translation", test_narrow_encoding_loses_no_translation);
    g_test_add_func("/sheet/csv/numbers-as-people-write-them", test_numbers_as_people_write_them);
    g_test_add_func("/sheet/csv/other-cells-settle-thousands", test_other_cells_settle_thousands);
    g_test_add_func("/sheet/csv/wrong-values-are-refused-by-cell", test_wrong_values_are_refused_by_cell);
    g_test_add_func("/sheet/csv/wrong-rows-and-columns-are-refused", test_wrong_rows_and_columns_are_refused);
    g_test_add_func("/sheet/xlsx/cells-read-alike", test_workbook_cells_read_alike);
    g_test_add_func("/sheet/xlsx/wrong-cells-are-refused", test_workbook_cells_are_refused);
    g_test_add_func("/sheet/xlsx/uncalculated-workbook-is-refused", test_uncalculated_workbook_is_refused);
    g_test_add_func("/sheet/xlsx/cells-merged-sideways-are-refused", test_cells_merged_sideways_are_refused);
    g_test_add_func("/sheet/xlsx/damage-is-never-misread", test_damaged_workbook_is_never_misread);
    add_scratch_test("/sheet/same-under-a-decimal-comma-as-is-the-report", test_same_under_a_decimal_comma);
    return g_test_run();
}

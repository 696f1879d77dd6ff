/* The small working package that a new project starts from. */
#include "core/project/starter.h"

#include "core/base/output.h"
#include "core/project/names.h"
#include "xml/xml.h"

static const struct {
    const char *path, *xml;
} documents[] = {
    {"package.xml", "<package id=\"starter\" name=\"Starter\" format=\"2\" version=\"1.0.0\"/>\n"},
    {"needs/hunger.xml",
     "<need id=\"hunger\" name=\"Hunger\" per_hour=\"-10\">\n"
     "  <!-- High is content. The curve is steep where it is low, so a meal means most to the hungry. -->\n"
     "  <point at=\"0\" value=\"0\"/>\n"
     "  <point at=\"40\" value=\"80\"/>\n"
     "  <point at=\"100\" value=\"100\"/>\n"
     "</need>\n"},
    {"needs/energy.xml", "<need id=\"energy\" name=\"Energy\" per_hour=\"-5\"/>\n"},
    {"reasons/sleep.xml", "<reason id=\"sleep\" name=\"Sleep\">\n"
                          "  <trigger need=\"energy\" below=\"20\"/>\n"
                          "</reason>\n"},
    {"agents/person.xml", "<agent id=\"person\" name=\"Person\">\n"
                          "  <has need=\"hunger\"/>\n"
                          "  <has need=\"energy\"/>\n"
                          "  <choice threshold=\"10\"/>\n"
                          "</agent>\n"},
    {"objects/fridge.xml", "<object id=\"fridge\" name=\"Fridge\" solid=\"true\">\n"
                           "  <slot id=\"door\" access=\"0 1\"/>\n"
                           "  <interaction id=\"snack\" name=\"Have a snack\">\n"
                           "    <!-- An advertisement: agents weigh it against all else, of their own free will. -->\n"
                           "    <advertise need=\"hunger\" amount=\"50\"/>\n"
                           "    <graph>\n"
                           "      <turn id=\"face\" next=\"eat\"/>\n"
                           "      <satisfy id=\"eat\" over=\"10m\"/>\n"
                           "    </graph>\n"
                           "  </interaction>\n"
                           "</object>\n"},
    {"objects/bed.xml", "<object id=\"bed\" name=\"Bed\" solid=\"true\">\n"
                        "  <interaction id=\"sleep\" name=\"Sleep\">\n"
                        "    <!-- A reason: a tired agent takes what serves it with the highest priority. -->\n"
                        "    <serve reason=\"sleep\" priority=\"50\"/>\n"
                        "    <graph>\n"
                        "      <mount id=\"lie_down\" next=\"rest\"/>\n"
                        "      <satisfy id=\"rest\" need=\"energy\" amount=\"80\" over=\"6h\" next=\"get_up\"/>\n"
                        "      <dismount id=\"get_up\"/>\n"
                        "    </graph>\n"
                        "  </interaction>\n"
                        "</object>\n"},
    {"scenes/evening.xml", "<scene id=\"evening\" name=\"Evening\" start=\"20:00\" length=\"12h\">\n"
                           "  <map>\n"
                           "    #########\n"
                           "    #.......#\n"
                           "    #.......#\n"
                           "    #.......#\n"
                           "    #########\n"
                           "  </map>\n"
                           "  <place id=\"cooler\" object=\"fridge\" at=\"1 1\"/>\n"
                           "  <place id=\"cot\" object=\"bed\" at=\"7 1\"/>\n"
                           "  <place id=\"ann\" object=\"person\" at=\"4 3\">\n"
                           "    <value of=\"hunger\" is=\"30\"/>\n"
                           "    <value of=\"energy\" is=\"25\"/>\n"
                           "  </place>\n"
                           "  <expect after=\"30m\" that=\"uses(ann, cooler) == 1\"/>\n"
                           "  <expect that=\"uses(ann, cot) == 1\"/>\n"
                           "</scene>\n"},
};

static bool name_after(BkNode *package, const char *origin) {
    g_autofree char *absolute = ed_absolute_path(origin);
    g_autofree char *folder = g_filename_display_basename(absolute);
    g_autofree char *id = ed_id_from_name(folder, "starter");
    g_autofree char *name = ed_words_from_id(id);
    return bk_node_set(package, "id", id) && bk_node_set(package, "name", name);
}

BkSource *ed_starter_new(const char *origin) {
    BkSource *source = bk_source_new(NULL, origin);
    bool made = source;
    for (size_t i = 0; made && i < G_N_ELEMENTS(documents); i++) {
        BkDocument *document = bk_xml_read(NULL, documents[i].path, documents[i].xml, strlen(documents[i].xml));
        made = document && bk_source_add(source, document);
    }
    if (!made || !name_after(bk_source_document(source, "package.xml")->root, origin))
        g_error("out of memory");
    source->is_folder = true;
    return source;
}

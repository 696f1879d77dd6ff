/* A typical object, as a format for printf that takes its number. It needs the need `bladder` and the reason `urinate`.
 */
#pragma once

#define NUMBERED_TOILET                                                                                                \
    "<object id=\"toilet_%d\" name=\"Toilet\" tags=\"plumbing\" solid=\"true\">\n"                                     \
    "  <attribute id=\"door_open\" type=\"flag\" value=\"true\" watched=\"true\"/>\n"                                  \
    "  <slot id=\"seat\" access=\"0 1\"/>\n"                                                                           \
    "  <interaction id=\"use\" name=\"Use toilet\" for=\"human\" when=\"object.door_open and me.bladder &lt; 80\">\n"  \
    "    <advertise need=\"bladder\" amount=\"80\"/>\n"                                                                \
    "    <serve reason=\"urinate\" priority=\"30\"/>\n"                                                                \
    "    <graph cleanup=\"open\">\n"                                                                                   \
    "      <mount id=\"sit\" next=\"front\"/>\n"                                                                       \
    "      <turn id=\"front\" face=\"front\" next=\"close\"/>\n"                                                       \
    "      <set id=\"close\" variable=\"object.door_open\" to=\"false\" next=\"relieve\"/>\n"                          \
    "      <satisfy id=\"relieve\" over=\"2m\" next=\"open\"/>\n"                                                      \
    "      <set id=\"open\" variable=\"object.door_open\" to=\"true\" next=\"stand\"/>\n"                              \
    "      <dismount id=\"stand\"/>\n"                                                                                 \
    "    </graph>\n"                                                                                                   \
    "  </interaction>\n"                                                                                               \
    "</object>\n"

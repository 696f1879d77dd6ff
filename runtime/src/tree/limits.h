/* The limits of the format. Each is refused by name; docs/format.md lists them. */
#pragma once

enum {
    BK_MAX_DOCUMENT_BYTES = 64 << 20,
    BK_MAX_ASSET_BYTES = 512 << 20,
    BK_MAX_PATH_BYTES = 1024,
    BK_MAX_XML_DEPTH = 32,
    BK_MAX_XML_ATTRIBUTES = 256, /* of one element: libxml2's time is quadratic in them */
    BK_MAX_XML_NODES = 1000000,  /* of one document */
    BK_MAX_XML_NAMES = 4096,     /* different ones, in one document */
    BK_MAX_EXPRESSION_LENGTH = 4096,
    BK_MAX_EXPRESSION_DEPTH = 64,
    BK_MAX_GRAPH_NODES = 10000,
    BK_MAX_LOCALS = 256, /* and parameters, of one graph or action */
    BK_MAX_DEFINITIONS = 100000,
    BK_MAX_PACKAGES = 1024,
    BK_MAX_TICKS_PER_MINUTE = 1000000, /* for a package, a game and a saved world alike */
    BK_MAX_MAP_SIDE = 4096,
    BK_MAX_FLOORS = 256,
    BK_MAX_ID_LENGTH = 128,
    BK_MAX_LIST_LENGTH = 4096, /* words in one attribute */
    BK_MAX_EXTENDS_DEPTH = 64,
    BK_MAX_INHERITED = 4000000, /* parts and tags that all definitions together get through `extends` */
    BK_MAX_PROBLEMS = 10000,    /* errors that are listed, and as many warnings */
    BK_MAX_STACKS = 1000,       /* of one effect on one bearer */
    BK_FORMAT_VERSION = 2       /* the newest; each only adds to the one before */
};

# Turns beckon.h into Markdown: a section for each @name group, and an entry for each declaration with its comment.
# It fails on a declaration without a comment.

function trim(text) {
    sub(/^[ \n]+/, "", text)
    sub(/[ \n]+$/, "", text)
    return text
}

# Marks the API's names as code, outside what is marked already.
function prose(text,    parts, count, i, result) {
    count = split(text, parts, "`")
    for (i = 1; i <= count; i++) {
        if (i % 2 == 1)
            gsub(/bk_[a-z_]+\(\)|BK_[A-Z_]+|Bk[A-Z][A-Za-z]+/, "`&`", parts[i])
        result = result (i > 1 ? "`" : "") parts[i]
    }
    return trim(result)
}

function name_of(code,    head) {
    head = substr(code, 1, index(code "\n", "\n") - 1)
    if (match(head, /bk_[a-z_]+\(/))
        return substr(head, RSTART, RLENGTH - 1)
    match(head, /Bk[A-Za-z]+(;|\)| \{)/)
    head = substr(head, RSTART, RLENGTH)
    sub(/[^A-Za-z]+$/, "", head)
    return head
}

function end_comment(    title) {
    if (comment ~ /@file/) {
        sub(/^[^@]*@file[^\n]*\n[^\n]*\n/, "", comment)
        introduction = prose(comment)
        comment = ""
    } else if (comment ~ /@name/) {
        sub(/^[^@]*@name /, "", comment)
        sub(/@\{/, "", comment)
        title = substr(comment, 1, index(comment, "\n") - 1)
        comment = prose(substr(comment, length(title) + 1))
        body = body "\n## " title "\n" (comment == "" ? "" : "\n" comment "\n")
        contents = contents (contents == "" ? "" : " |\n") "| " title " |"
        comment = ""
        in_group = 1
    } else if (comment ~ /@\}/) {
        comment = ""
        in_group = 0
    }
}

function end_declaration(    name) {
    name = name_of(code)
    if (comment == "" && match(code, /\/\*\*< .*\*\/\n$/)) {
        comment = substr(code, RSTART + 5, RLENGTH - 8)
        code = trim(substr(code, 1, RSTART - 1)) "\n"
    }
    if (comment == "") {
        print FILENAME ":" FNR ": " name " has no comment" >"/dev/stderr"
        failed = 1
    }
    if (sub(/^BK_API /, "", code))
        gsub(/\n       /, "\n", code)
    gsub(/\/\*\*<?/, "/*", code)
    contents = contents (contents ~ /\)$/ ? ", [" : " [") name "](#" tolower(name) ")"
    body = body "\n### " name "\n\n" prose(comment) "\n\n```c\n" code "```\n"
    comment = code = ""
}

code == "" && (in_comment || /^\/\*\*/) {
    line = $0
    in_comment = !sub(/ *\*\/$/, "", line)
    sub(/^(\/\*\*| \*) ?/, "", line)
    if (line ~ /^ [^ ]/)
        line = substr(line, 2)
    comment = comment line "\n"
    if (!in_comment)
        end_comment()
    next
}

in_group && NF > 0 {
    code = code $0 "\n"
    line = $0
    sub(/ *\/\*.*/, "", line)
    depth += gsub(/\{/, "", line) - gsub(/\}/, "", line)
    if (depth == 0 && line ~ /;$/)
        end_declaration()
}

END {
    print "<!-- Written by docs/scripts/api-reference. Change beckon.h, not this file. -->"
    print "# The C API\n"
    print "Everything in `<beckon/beckon.h>`. To learn it, start with [Embedding](embedding.md).\n"
    print introduction "\n"
    print "| Part | Holds |\n|---|---|\n" contents " |"
    printf "%s", body
    exit failed
}

# Turns one line of Meson's testlog.json into a word for each test case: passed, failed or skipped.
# A GLib test program prints a TAP line for each case; any other program is one case.
[(.stdout // "") | split("\n")[] | select(startswith("ok "))
    | if test("# SKIP") then "skipped" else "passed" end] as $cases
| if .result == "OK" or .result == "EXPECTEDFAIL" then
    (if $cases == [] then "passed" else $cases[] end)
  elif .result == "SKIP" then "skipped"
  else $cases[], "failed"
  end

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-beckon-package">
    <comment>Beckon package</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.beckon.Editor"/>
    <glob pattern="*.beckon"/>
    <!-- SQLite keeps the application id at byte 68. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="BCKN"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-beckon-recording">
    <comment>Beckon recording</comment>
    <icon name="org.beckon.Editor"/>
    <glob pattern="*.beckon-run"/>
  </mime-type>
</mime-info>

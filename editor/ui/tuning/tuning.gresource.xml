<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/beckon/Editor/styles">
    <file>tuning.css</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/beckon/Editor/styles">
    <file>forms.css</file>
  </gresource>
  <gresource prefix="/org/beckon/Editor/icons/scalable/actions">
    <file alias="ed-expression-symbolic.svg">icons/ed-expression-symbolic.svg</file>
    <file alias="ed-form-panel-symbolic.svg">icons/ed-form-panel-symbolic.svg</file>
    <file alias="ed-inspector-panel-symbolic.svg">icons/ed-inspector-panel-symbolic.svg</file>
  </gresource>
</gresources>

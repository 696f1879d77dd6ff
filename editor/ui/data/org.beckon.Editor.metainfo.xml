<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.beckon.Editor</id>
  <name>Beckon</name>
  <summary>Design smart objects for games</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      In Beckon an object says what it is good for and how it is used, and a game’s characters choose among the objects
      around them. Designers build those objects with forms and graphs, and watch them at work in a live preview.
    </p>
    <ul>
      <li>Edits reach the running preview at once</li>
      <li>Every choice, and every rejection, is explained</li>
      <li>Scenes double as tests, which run before a package is shipped</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.beckon.Editor.desktop</launchable>
  <provides>
    <binary>beckon-editor</binary>
    <mediatype>application/x-beckon-package</mediatype>
    <mediatype>application/x-beckon-recording</mediatype>
  </provides>
  <requires>
    <display_length compare="ge">720</display_length>
  </requires>
  <content_rating type="oars-1.1"/>
</component>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/beckon/Editor">
    <file alias="styles/app.css">app.css</file>
    <file alias="gtk/help-overlay.ui">../app/help-overlay.ui</file>
    <file alias="app/library.ui">../app/library.ui</file>
    <file alias="app/name-dialog.ui">../app/name-dialog.ui</file>
    <file alias="app/problems.ui">../app/problems.ui</file>
    <file alias="app/ship.ui">../app/ship.ui</file>
    <file alias="app/source-page.ui">../app/source-page.ui</file>
    <file alias="app/welcome.ui">../app/welcome.ui</file>
    <file alias="app/window.ui">../app/window.ui</file>
    <file alias="app/workspace.ui">../app/workspace.ui</file>
    <file alias="icons/scalable/actions/ed-action-symbolic.svg">icons/ed-action-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-agent-symbolic.svg">icons/ed-agent-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-curve-symbolic.svg">icons/ed-curve-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-dependencies-symbolic.svg">icons/ed-dependencies-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-effect-symbolic.svg">icons/ed-effect-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-game-symbolic.svg">icons/ed-game-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-graph-symbolic.svg">icons/ed-graph-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-interaction-symbolic.svg">icons/ed-interaction-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-item-symbolic.svg">icons/ed-item-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-need-symbolic.svg">icons/ed-need-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-object-symbolic.svg">icons/ed-object-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-package-symbolic.svg">icons/ed-package-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-reason-symbolic.svg">icons/ed-reason-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-scene-symbolic.svg">icons/ed-scene-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-signal-symbolic.svg">icons/ed-signal-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-source-symbolic.svg">icons/ed-source-symbolic.svg</file>
    <file alias="icons/scalable/actions/ed-tuning-symbolic.svg">icons/ed-tuning-symbolic.svg</file>
    <file alias="icons/scalable/actions/content-loading-symbolic.svg">icons/content-loading-symbolic.svg</file>
    <file alias="icons/scalable/actions/document-edit-symbolic.svg">icons/document-edit-symbolic.svg</file>
    <file alias="icons/scalable/actions/list-drag-handle-symbolic.svg">icons/list-drag-handle-symbolic.svg</file>
    <file alias="icons/scalable/actions/media-skip-backward-symbolic.svg">icons/media-skip-backward-symbolic.svg</file>
    <file alias="icons/scalable/actions/media-skip-forward-symbolic.svg">icons/media-skip-forward-symbolic.svg</file>
    <file alias="icons/scalable/actions/object-rotate-right-symbolic.svg">icons/object-rotate-right-symbolic.svg</file>
    <file alias="icons/scalable/actions/process-stop-symbolic.svg">icons/process-stop-symbolic.svg</file>
    <file alias="icons/scalable/actions/sidebar-show-right-symbolic.svg">icons/sidebar-show-right-symbolic.svg</file>
    <file alias="icons/scalable/actions/view-fullscreen-symbolic.svg">icons/view-fullscreen-symbolic.svg</file>
    <file alias="icons/scalable/actions/view-grid-symbolic.svg">icons/view-grid-symbolic.svg</file>
    <file alias="icons/scalable/actions/zoom-fit-best-symbolic.svg">icons/zoom-fit-best-symbolic.svg</file>
    <file alias="icons/scalable/actions/zoom-in-symbolic.svg">icons/zoom-in-symbolic.svg</file>
    <file alias="icons/scalable/actions/zoom-out-symbolic.svg">icons/zoom-out-symbolic.svg</file>
    <file alias="icons/scalable/actions/edit-undo-symbolic.svg">icons/edit-undo-symbolic.svg</file>
    <file alias="icons/scalable/actions/edit-redo-symbolic.svg">icons/edit-redo-symbolic.svg</file>
    <file alias="icons/scalable/apps/org.beckon.Editor-symbolic.svg">icons/org.beckon.Editor-symbolic.svg</file>
    <file alias="icons/scalable/apps/org.beckon.Editor.svg">icons/org.beckon.Editor.svg</file>
    <file>templates/alarm/assets/icon.svg</file>
    <file>templates/alarm/reasons/answer_alarm.xml</file>
    <file>templates/alarm/signals/alarm.xml</file>
    <file>templates/alarm/template.xml</file>
    <file>templates/container/assets/icon.svg</file>
    <file>templates/container/items/supplies.xml</file>
    <file>templates/container/reasons/fetch.xml</file>
    <file>templates/container/reasons/store.xml</file>
    <file>templates/container/template.xml</file>
    <file>templates/controller/assets/icon.svg</file>
    <file>templates/controller/template.xml</file>
    <file>templates/dispenser/assets/icon.svg</file>
    <file>templates/dispenser/items/snack.xml</file>
    <file>templates/dispenser/needs/hunger.xml</file>
    <file>templates/dispenser/template.xml</file>
    <file>templates/door/assets/icon.svg</file>
    <file>templates/door/template.xml</file>
    <file>templates/game_table/assets/icon.svg</file>
    <file>templates/game_table/needs/fun.xml</file>
    <file>templates/game_table/template.xml</file>
    <file>templates/mood/assets/icon.svg</file>
    <file>templates/mood/needs/fun.xml</file>
    <file>templates/mood/template.xml</file>
    <file>templates/perishable/assets/icon.svg</file>
    <file>templates/perishable/items/scraps.xml</file>
    <file>templates/perishable/template.xml</file>
    <file>templates/seat/assets/icon.svg</file>
    <file>templates/seat/needs/comfort.xml</file>
    <file>templates/seat/template.xml</file>
    <file>templates/social/assets/icon.svg</file>
    <file>templates/social/needs/social.xml</file>
    <file>templates/social/template.xml</file>
    <file>templates/stairs/assets/icon.svg</file>
    <file>templates/stairs/template.xml</file>
    <file>templates/want/assets/icon.svg</file>
    <file>templates/want/needs/hunger.xml</file>
    <file>templates/want/template.xml</file>
    <file>templates/worker/assets/icon.svg</file>
    <file>templates/worker/reasons/work.xml</file>
    <file>templates/worker/template.xml</file>
    <file>templates/workplace/assets/icon.svg</file>
    <file>templates/workplace/reasons/work.xml</file>
    <file>templates/workplace/template.xml</file>
  </gresource>
</gresources>

editor_sources += gnome.compile_resources('app-resources', 'app.gresource.xml', c_name: 'ed_app')

datadir = get_option('datadir')
install_data('org.beckon.Editor.desktop', install_dir: datadir / 'applications')
install_data('org.beckon.Editor.metainfo.xml', install_dir: datadir / 'metainfo')
install_data('org.beckon.Editor.mime.xml', rename: 'org.beckon.Editor.xml', install_dir: datadir / 'mime/packages')
install_data('icons/org.beckon.Editor.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons/org.beckon.Editor-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)

subdir('fields')
subdir('parts')
subdir('pages')
editor_sources += gnome.compile_resources('forms-resources', 'forms.gresource.xml', c_name: 'ed_forms')

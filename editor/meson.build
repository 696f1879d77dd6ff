editor_includes = include_directories('.')

subdir('core')
subdir('cli')

editor_option = get_option('editor')
gtk_deps = [
  dependency('gtk4', version: '>= 4.8', required: editor_option, include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', required: editor_option, include_type: 'system'),
  dependency('gtksourceview-5', required: editor_option, include_type: 'system'),
]
have_editor = true
foreach dep : gtk_deps
  have_editor = have_editor and dep.found()
endforeach
if not have_editor
  subdir_done()
endif

subdir('ui')

beckon_editor = executable('beckon-editor', editor_main, dependencies: editor_dep, install: true)
configure_file(
  input: 'ui/data/uninstalled-samples.txt.in',
  output: 'uninstalled-samples.txt',
  configuration: {'samples': meson.project_source_root() / 'samples'},
)

# The baselines are built as their README says, and as they are: without this project's warnings.
baselines = {}
foreach name : ['events', 'grid']
  baselines += {name: executable('baseline-' + name, '../baselines' / name + '.c',
    c_args: '-w',
    override_options: ['optimization=2', 'werror=false'],
    dependencies: cc.find_library('m', required: false),
  )}
endforeach

benchmark('runtime',
  executable('bench-runtime', 'catalogue.c', 'conditions.c', 'counting.c', 'crowd.c', 'crowding.c', 'drafts.c',
    'frames.c', 'growth.c', 'loading.c', 'main.c', 'town.c',
    'recording.c', '../../runtime/link/socket.c',
    include_directories: include_directories('../../runtime'),
    c_args: [
      '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      '-DBASELINE_EVENTS="@0@"'.format(baselines['events'].full_path()),
      '-DBASELINE_GRID="@0@"'.format(baselines['grid'].full_path()),
      '-DBECKON_COMMAND="@0@"'.format(beckon_cli.full_path()),
    ],
    dependencies: [beckon_link_dep, glib_dep, runtime_deps],
  ),
  depends: [baselines['events'], baselines['grid'], beckon_cli],
  timeout: 3600,
)

# It opens the library itself, so that it can time another build's beside it.
benchmark('paths',
  executable('bench-paths', 'counting.c', 'maps.c', 'paths.c',
    c_args: [
      '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      '-DOWN_LIBRARY="@0@"'.format(libbeckon.get_shared_lib().full_path()),
    ],
    dependencies: [beckon_dep.partial_dependency(includes: true), glib_dep, dependency('dl')],
  ),
  depends: libbeckon.get_shared_lib(),
  timeout: 600,
)

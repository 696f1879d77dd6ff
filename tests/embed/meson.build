# The programs that embed Beckon. CI also builds them against an installed copy: see .ci/steps/install.
source_root = meson.project_source_root()
yard = meson.current_source_dir() / 'yard'
math_dep = cc.find_library('m', required: false)

guide_page = files(source_root / 'docs/embedding.md')
guide_source = custom_target('guide.c',
  command: [find_program('fenced-code'), 'c', guide_page],
  output: 'guide.c',
  capture: true,
)
guide_exe = executable('embedding-guide', guide_source, dependencies: [beckon_dep, math_dep])
test('embedding-guide', find_program('guide'), args: [guide_exe, guide_page, yard], suite: 'embed', timeout: 120)
test('api-reference', find_program(source_root / 'docs/scripts/api-reference'), args: '--check', suite: 'embed')

static_library('link-guide',
  custom_target('link-guide.c',
    command: [find_program('fenced-code'), 'c', files(source_root / 'docs/link.md')],
    output: 'link-guide.c',
    capture: true,
  ),
  dependencies: beckon_link_dep,
)

# Run by .ci/steps/hashes.
executable('hashes', 'hashes.c', dependencies: beckon_dep)

# Run by the steps for Windows, .NET and Godot.
executable('listening', '../bindings/listening.c', dependencies: beckon_link_dep)
executable('editor-stand-in', '../bindings/editor.c', dependencies: link_dep)

game_deps = [math_dep]
foreach name : ['sdl2', 'SDL2_image', 'SDL2_ttf', 'fontconfig']
  game_deps += dependency(name, include_type: 'system', required: get_option('tests'), disabler: true)
endforeach
game_folder = '../../samples/colony_game'
game_rules = static_library('colony-rules',
  game_folder / 'bodies.c', game_folder / 'colony.c', game_folder / 'nav.c',
  include_directories: public_includes,
  dependencies: game_deps,
)
game_exe = executable('colony-game',
  game_folder / 'hud.c', game_folder / 'main.c', game_folder / 'map.c', game_folder / 'paint.c',
  link_with: game_rules,
  dependencies: [beckon_link_dep, game_deps],
)

test('colony-game',
  executable('test-colony-game', 'test-colony-game.c',
    include_directories: include_directories(game_folder),
    link_with: game_rules,
    dependencies: [game_deps, link_dep, spawn_dep],
  ),
  env: cli_env,
  depends: beckon_cli,
  suite: 'embed',
  timeout: 600,
)
test('colony-game-window', find_program('xvfb-run', required: get_option('tests'), disabler: true),
  args: ['-a', '-s', '-screen 0 1280x720x24', files('play-game'), game_exe, beckon_cli, yard],
  suite: ['embed', 'gui'],
  timeout: 300,
)

# A project of its own, as a game would be. It takes the installed Beckon, or else a copy in subprojects/beckon.
project('colony-game', 'c', default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'])

executable('colony-game',
  'bodies.c', 'colony.c', 'hud.c', 'main.c', 'map.c', 'nav.c', 'paint.c',
  dependencies: [
    dependency('beckon', version: '>= 1.0', fallback: 'beckon'),
    dependency('beckon-link', version: '>= 1.0', fallback: 'beckon'),
    dependency('sdl2', version: '>= 2.0.18'),
    dependency('SDL2_image', version: '>= 2.6'),
    dependency('SDL2_ttf'),
    dependency('fontconfig'),
    meson.get_compiler('c').find_library('m', required: false),
  ],
)

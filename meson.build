project('cubtune', 'c',
        version: '0.1.0',
        license: 'Apache-2.0',
        meson_version: '>= 1.0',
        default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCUBTUNE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
                             '-Wformat-security'),
  language: 'c')

# The C library stays dynamic either way, because the driver and the adapters are opened at run time.
libraries = [cc.find_library('m'), cc.find_library('dl', required: false), dependency('threads')]
foreach name, package : {'sqlite3': 'sqlite3', 'inih': 'inih', 'jansson': 'jansson', 'xxhash': 'libxxhash'}
  libraries += get_option('static') ? cc.find_library(name, static: true) : dependency(package)
endforeach

subdir('db')
subdir('exporters')
subdir('tuner')

root = include_directories('.')
engine = declare_dependency(
  link_with: static_library('engine', db_sources, exporter_sources, tuner_sources, dependencies: libraries),
  include_directories: root,
  dependencies: libraries)
cubtune = executable('cubtune', cli_sources, dependencies: engine, install: true)

executable('search_quality', 'tests/bench/search_quality.c', dependencies: engine, build_by_default: false)

data = get_option('datadir') / 'cubtune'
install_subdir('kernels', install_dir: data)
install_subdir('recorder', install_dir: data)
install_subdir('search_spaces', install_dir: data)
install_subdir('exporters/templates', install_dir: data / 'exporters')
install_subdir('examples', install_dir: data)
install_subdir('recordings', install_dir: data)
install_subdir('tunings', install_dir: data)
install_subdir('docs', install_dir: get_option('datadir') / 'doc/cubtune', strip_directory: true)
# What `./run setup` has fetched, for hosts whose toolkit has an older CCCL or no CUPTI.
foreach fetched : ['.deps/cccl', '.deps/cupti']
  if import('fs').is_dir(fetched)
    install_subdir(fetched, install_dir: data / '.deps')
  endif
endforeach
subdir('packaging')

cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('tests')
endif

simulator = [
  shared_library('simulated_builtins', 'sim/builtins.c'),
  shared_library('simulated_driver', 'sim/driver.c'),
  shared_library('simulated_nvml', 'sim/nvml.c'),
  shared_library('simulated_nvrtc', 'sim/nvrtc.c'),
  custom_target('standard', input: 'sim/standard.hpp', output: 'standard.hpp.gch', build_by_default: true,
                command: ['g++', '-std=c++17', '-fPIC', '-fvisibility=hidden', '-x', 'c++-header', '@INPUT@', '-o', '@OUTPUT@']),
]

foreach name : ['expr', 'fit', 'guard_inputs', 'histories', 'points', 'precompiled', 'sass', 'schedule', 'search', 'stats', 'turns', 'units',
  'variant_names', 'weak_spots', 'workload_names']
  test(name, executable('test_' + name, 'unit/test_@0@.c'.format(name), dependencies: [engine, cmocka]), suite: 'unit')
endforeach

test('fuzz', executable('fuzz', 'fuzz/fuzz.c', dependencies: engine), suite: 'unit', timeout: 300)

python = find_program('python3')
environment = {'PYTHONPATH': meson.current_source_dir(), 'CUBTUNE_BUILD': meson.project_build_root()}
suites = {
  'cli': ['sweeps', 'answers', 'choice', 'compare', 'coverage', 'evidence', 'grid_constant', 'guards', 'history', 'includes', 'install', 'own', 'troubles', 'input', 'kills', 'migration', 'misreading', 'page', 'pipeline', 'plans', 'profile_plans', 'profile_runs', 'profile_traces', 'reach', 'safety', 'surroundings', 'tuning'],
  'toolchain': ['algorithms', 'cccl_main', 'compile', 'cub_faults', 'drop_in', 'header', 'pull_request', 'rounding', 'sass',
                'untuned_inputs'],
  'gpu': ['algorithms', 'checks', 'drop_in', 'header', 'noise', 'profile'],
}
# The longest starts first, and keeps every core busy while those run that spend much of their time waiting.
priorities = {'toolchain/algorithms': 3, 'cli/evidence': 2, 'cli/troubles': 2}
foreach suite, names : suites
  foreach name : names
    test(name, python, args: files('@0@/test_@1@.py'.format(suite, name)), env: environment, suite: suite,
         depends: [cubtune, simulator], timeout: 1500, is_parallel: suite != 'gpu',
         priority: priorities.get(suite / name, suite == 'toolchain' ? 1 : 0))
  endforeach
endforeach
test('joint_builds', executable('test_joint_builds', 'toolchain/test_joint_builds.c', dependencies: [engine, cmocka]),
     suite: 'toolchain', env: ['XDG_CACHE_HOME=' + meson.project_build_root() / 'cache'], timeout: 300,
     priority: 1)

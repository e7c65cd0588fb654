pages = {
  'cubtune.1': ['cubtune.1', get_option('mandir') / 'man1'],
  'cubtune.bash': ['cubtune', get_option('datadir') / 'bash-completion/completions'],
  '_cubtune': ['_cubtune', get_option('datadir') / 'zsh/site-functions'],
}
foreach template, place : pages
  custom_target(template, input: template + '.in', output: place[0], command: [cubtune, '__manual', '@INPUT@'],
                capture: true, install: true, install_dir: place[1])
endforeach

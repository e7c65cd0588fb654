exporter_sources = files(
  'figures.c',
  'grid_effects.c',
  'header.c',
  'history.c',
  'nvbench.c',
  'overview.c',
  'patch.c',
  'matrix.c',
  'report.c',
  'sass_report.c',
  'table.c',
  'verdict.c',
)

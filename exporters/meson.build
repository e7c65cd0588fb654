exporter_sources = files(
  'figures.c',
  'header.c',
  'matrix.c',
  'report.c',
  'table.c',
  'verdict.c',
)

db_sources = files(
  'cccl_bench.c',
  'evidence_rows.c',
  'load.c',
  'merge.c',
  'open.c',
  'query.c',
  'recording.c',
  'records.c',
  'schema.c',
  'statement.c',
  'store.c',
  'sweep_status.c',
)

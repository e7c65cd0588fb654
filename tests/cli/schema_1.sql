-- A database as schema version 1 holds it, with made-up figures. It never changes.
PRAGMA application_id = 1129661012;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE acceptances(
  id INTEGER PRIMARY KEY, study INTEGER NOT NULL REFERENCES studies, policy TEXT NOT NULL,
  max_regression REAL, reason TEXT NOT NULL, accepted_at TEXT NOT NULL);
INSERT INTO "acceptances" VALUES(1,1,'threads_per_block=1024,pixels_per_thread=16,vec_size=4,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_LDG,rle_compress=true,mem_preference=SMEM,use_work_stealing=false,init_kernel_pdl_trigger_max_bins=0',0.06,'a made-up reason','2026-12-25T13:28:28.854Z');
CREATE TABLE measurements(
  trial INTEGER NOT NULL REFERENCES trials, workload TEXT NOT NULL, seconds REAL NOT NULL,
  default_seconds REAL NOT NULL, speedup REAL NOT NULL, low REAL, high REAL, temp_bytes INTEGER,
  default_temp_bytes INTEGER, traffic_bytes INTEGER, clock_mhz INTEGER, throttle INTEGER, samples BLOB,
  default_samples BLOB, other_processes INTEGER, UNIQUE(trial, workload));
INSERT INTO "measurements" VALUES(1,'elements=2^16,bins=32,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(1,'elements=2^16,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(1,'elements=2^20,bins=32,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(1,'elements=2^20,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(1,'elements=2^24,bins=32,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(1,'elements=2^24,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(1,'elements=2^28,bins=32,entropy=1',1.05263157894736847862e-04,0.0001,0.95,9.45249999999999923616e-01,9.54749999999999876543e-01,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(1,'elements=2^28,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^16,bins=32,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^16,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^20,bins=32,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^20,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^24,bins=32,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^24,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^28,bins=32,entropy=1',1.05263157894736847862e-04,0.0001,0.95,9.45249999999999923616e-01,9.54749999999999876543e-01,0,0,0,0,0,X'',X'',0);
INSERT INTO "measurements" VALUES(2,'elements=2^28,bins=2048,entropy=1',6.66666666666666698614e-05,0.0001,1.5,1.4925,1.50749999999999984012e+00,0,0,0,0,0,X'',X'',0);
CREATE TABLE runs(
  id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, study INTEGER NOT NULL REFERENCES studies,
  command TEXT NOT NULL, arguments TEXT NOT NULL, version TEXT NOT NULL,
  space TEXT NOT NULL REFERENCES spaces, strategy TEXT, seed INTEGER NOT NULL, weights TEXT NOT NULL,
  started_at TEXT NOT NULL, finished_at TEXT, search_seconds REAL, candidates INTEGER);
INSERT INTO "runs" VALUES(1,'86d5822d0640dd061b2abffe24adf1e9',1,'tune','histogram_even --replay r.jsonl','0.1.0','e1e04b8c10ce8d1daf214db09a78c162','guided',1,'','2026-12-25T13:28:28.842Z','2026-12-25T13:28:28.845Z',0.0,1);
CREATE TABLE spaces(hash TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "spaces" VALUES('e1e04b8c10ce8d1daf214db09a78c162','# left out');
CREATE TABLE studies(
  id INTEGER PRIMARY KEY, algorithm TEXT NOT NULL, type TEXT NOT NULL, offset_type TEXT NOT NULL,
  operator TEXT NOT NULL, arch INTEGER NOT NULL, origin TEXT NOT NULL, axes TEXT NOT NULL,
  gpu_uuid TEXT NOT NULL, gpu_name TEXT NOT NULL, peak_bandwidth REAL, driver TEXT NOT NULL,
  compiler TEXT NOT NULL, cccl_version TEXT NOT NULL, cccl_hash TEXT NOT NULL,
  adapter_hash TEXT NOT NULL, default_policy TEXT NOT NULL,
  UNIQUE(algorithm, type, offset_type, operator, arch, origin, axes, gpu_uuid, driver, compiler,
         cccl_hash, adapter_hash, default_policy));
INSERT INTO "studies" VALUES(1,'histogram_even','I32','I32','count',90,'replayed','elements=2^16,2^20,2^24,2^28;bins=32,2048;entropy=1','GPU-made-up','Made-up GPU',3352300000000.0,'580.178.04','13.0.88','3.5.0','cc12c994426c87ee6999321335050703','5fd36d6a98187d2e23f74b50bb1eb9bc','threads_per_block=384,pixels_per_thread=16,vec_size=4,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_LDG,rle_compress=true,mem_preference=SMEM,use_work_stealing=false,init_kernel_pdl_trigger_max_bins=0');
CREATE TABLE sweep_targets(
  sweep INTEGER NOT NULL REFERENCES sweeps, position INTEGER NOT NULL, algorithm TEXT NOT NULL,
  type TEXT NOT NULL, offset_type TEXT NOT NULL, arch INTEGER NOT NULL, device INTEGER NOT NULL,
  origin TEXT NOT NULL, study INTEGER, state TEXT NOT NULL, candidates INTEGER, search_seconds REAL,
  searched_score REAL, confirmed_score REAL, reason TEXT, PRIMARY KEY(sweep, position));
INSERT INTO "sweep_targets" VALUES(1,0,'histogram_even','I32','I32',90,0,'replayed',1,'done',1,0.0,1.4156239426355834432e+00,1.0,NULL);
CREATE TABLE sweeps(
  id INTEGER PRIMARY KEY, key TEXT NOT NULL, arguments TEXT NOT NULL, host TEXT NOT NULL,
  process TEXT NOT NULL, state TEXT NOT NULL, started_at TEXT NOT NULL, updated_at TEXT NOT NULL,
  spent_seconds REAL, left_seconds REAL);
INSERT INTO "sweeps" VALUES(1,'15768acc991d99577dae7df8b9a1cbc6','histogram_even --replay r.jsonl','host','29145@757596','finished','2026-12-25T13:28:28.841Z','2026-12-25T13:28:28.846Z',0.0,600.0);
CREATE TABLE trials(
  id INTEGER PRIMARY KEY, study INTEGER NOT NULL REFERENCES studies,
  run INTEGER NOT NULL REFERENCES runs, stage TEXT NOT NULL, kind TEXT NOT NULL, route TEXT NOT NULL,
  policy TEXT NOT NULL, status TEXT NOT NULL, reason TEXT, checks TEXT, score REAL, score_low REAL,
  score_high REAL, arithmetic_score REAL, worst_speedup REAL, registers INTEGER, shared_bytes INTEGER,
  spill_bytes INTEGER, temp_bytes INTEGER, binary_bytes INTEGER, default_binary_bytes INTEGER,
  compile_seconds REAL, default_compile_seconds REAL, wall_seconds REAL, measured_at TEXT NOT NULL,
  code INTEGER, log TEXT);
INSERT INTO "trials" VALUES(1,1,1,'search','policy','nvcc','threads_per_block=1024,pixels_per_thread=16,vec_size=4,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_LDG,rle_compress=true,mem_preference=SMEM,use_work_stealing=false,init_kernel_pdl_trigger_max_bins=0','ok',NULL,NULL,1.40529385708788212561e+00,1.39826738780244275162e+00,1.41232032637332127755e+00,1.42146773494349232258e+00,0.95,0,0,0,0,0,0,NULL,NULL,0.0,'2026-01-01T00:00:00Z',0,NULL);
INSERT INTO "trials" VALUES(2,1,1,'confirm','policy','nvcc','threads_per_block=1024,pixels_per_thread=16,vec_size=4,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_LDG,rle_compress=true,mem_preference=SMEM,use_work_stealing=false,init_kernel_pdl_trigger_max_bins=0','ok',NULL,NULL,1.40529385708788212561e+00,1.39826738780244275162e+00,1.41232032637332127755e+00,1.42146773494349232258e+00,0.95,0,0,0,0,0,0,NULL,NULL,NULL,'2026-01-01T00:00:00Z',0,NULL);
CREATE INDEX runs_by_study ON runs(study);
CREATE INDEX trials_by_score ON trials(study, stage, score);
CREATE INDEX trials_by_status ON trials(study, status);
CREATE INDEX trials_by_run ON trials(run);
CREATE VIEW results AS SELECT
  t.id AS trial, t.study, t.run, s.algorithm, s.type, s.offset_type, s.operator, 'sm_' || s.arch AS arch,
  s.origin, t.stage, t.kind, t.route, t.status, t.score, t.score_low, t.score_high, t.arithmetic_score,
  t.worst_speedup, t.policy, t.reason, t.checks, t.registers, t.shared_bytes, t.spill_bytes, t.temp_bytes,
  t.compile_seconds, t.measured_at, s.axes, s.gpu_name, s.gpu_uuid, s.driver, s.compiler, s.cccl_version,
  s.cccl_hash, t.log
  FROM trials t JOIN studies s ON s.id = t.study;
CREATE VIEW timings AS SELECT
  r.trial, r.algorithm, r.type, r.offset_type, r.arch, r.origin, r.stage, r.kind, r.status, r.policy,
  m.workload, m.seconds, m.default_seconds, m.speedup, m.low, m.high, m.temp_bytes, m.default_temp_bytes,
  m.traffic_bytes, m.clock_mhz, m.throttle, m.other_processes, length(m.samples) / 4 AS sample_count
  FROM measurements m JOIN results r ON r.trial = m.trial;
COMMIT;

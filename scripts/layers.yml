# A folder of src/ imports only from those before it in docs/architecture.md. ast-grep checks these rules.
id: text
language: rust
severity: error
files: [src/text/**]
rule:
  {
    kind: scoped_identifier,
    regex: "^crate::(stats|input|metrics|model|views|resample|learn|report|analyses|charts|export|quiz|api|wasm|python)\\b",
  }
---
id: stats
language: rust
severity: error
files: [src/stats/**]
rule:
  {
    kind: scoped_identifier,
    regex: "^crate::(input|metrics|model|views|resample|learn|report|analyses|charts|export|quiz|api|wasm|python)\\b",
  }
---
id: input
language: rust
severity: error
files: [src/input/**]
rule:
  {
    kind: scoped_identifier,
    regex: "^crate::(metrics|model|views|resample|learn|report|analyses|charts|export|quiz|api|wasm|python)\\b",
  }
---
id: parse
language: rust
severity: error
files: [src/input/parse/**]
rule: { kind: scoped_identifier, regex: "^crate::(input::(gather|build|infer))\\b" }
---
id: gather
language: rust
severity: error
files: [src/input/gather/**]
rule: { kind: scoped_identifier, regex: "^crate::(input::(build|infer))\\b" }
---
id: build
language: rust
severity: error
files: [src/input/build/**]
rule: { kind: scoped_identifier, regex: "^crate::(input::infer)\\b" }
---
id: metrics
language: rust
severity: error
files: [src/metrics/**]
rule:
  {
    kind: scoped_identifier,
    regex: "^crate::(model|views|resample|learn|report|analyses|charts|export|quiz|api|wasm|python)\\b",
  }
---
id: model
language: rust
severity: error
files: [src/model/**]
ignores: [src/model/settings.rs]
rule:
  {
    kind: scoped_identifier,
    regex: "^crate::(views|resample|learn|report|analyses|charts|export|quiz|api|wasm|python)\\b",
  }
---
id: settings
language: rust
severity: error
files: [src/model/settings.rs]
rule:
  {
    kind: scoped_identifier,
    regex: "^crate::(views|resample|learn|report|analyses::[a-z]\\w*|charts|export|quiz|api|wasm|python)\\b",
  }
---
id: views
language: rust
severity: error
files: [src/views/**]
rule:
  {
    kind: scoped_identifier,
    regex: "^crate::(resample|learn|report|analyses|charts|export|quiz|api|wasm|python)\\b",
  }
---
id: resample
language: rust
severity: error
files: [src/resample/**]
rule:
  { kind: scoped_identifier, regex: "^crate::(learn|report|analyses|charts|export|quiz|api|wasm|python)\\b" }
---
id: learn
language: rust
severity: error
files: [src/learn/**]
rule: { kind: scoped_identifier, regex: "^crate::(report|analyses|charts|export|quiz|api|wasm|python)\\b" }
---
id: report
language: rust
severity: error
files: [src/report/**]
rule: { kind: scoped_identifier, regex: "^crate::(analyses|charts|export|quiz|api|wasm|python)\\b" }
---
id: chart-kit
language: rust
severity: error
files: [src/charts/kit/**]
rule: { kind: scoped_identifier, regex: "^crate::(analyses::[a-z]\\w*|charts::[^k]\\w*)\\b" }
---
id: analyses
language: rust
severity: error
files: [src/analyses/**]
rule: { kind: scoped_identifier, regex: "^crate::(charts::[^k]\\w*|export|quiz|api|wasm|python)\\b" }
---
id: charts
language: rust
severity: error
files: [src/charts/**]
rule: { kind: scoped_identifier, regex: "^crate::(export|quiz|api|wasm|python)\\b" }
---
id: export
language: rust
severity: error
files: [src/export/**]
rule: { kind: scoped_identifier, regex: "^crate::(quiz|api|wasm|python)\\b" }
---
id: quiz
language: rust
severity: error
files: [src/quiz/**]
rule: { kind: scoped_identifier, regex: "^crate::(api|wasm|python)\\b" }
---
id: api
language: rust
severity: error
files: [src/api/**]
rule: { kind: scoped_identifier, regex: "^crate::(wasm|python)\\b" }

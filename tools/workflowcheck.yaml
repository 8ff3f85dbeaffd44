# Functions that workflowcheck flags for their caches and pools, but whose result
# depends on their arguments alone.
decls:
  encoding/json.Marshal: false
  encoding/json.MarshalIndent: false
  encoding/json.Unmarshal: false

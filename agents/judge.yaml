id: judge
version: 1
role: Scores one card against the rubric, and vetoes one that is culturally wrong.
read_only: true
max_loops: 1
max_tokens: 40000
max_output_tokens: 1200
timeout: 5m
result:
  type: object
  additionalProperties: false
  required: [critique, criteria, veto, veto_reason]
  properties:
    critique: {type: string}
    criteria:
      type: object
      additionalProperties: false
      required: [language, cultural_fit, brief_fit, originality, shareability]
      properties:
        language: {type: number, minimum: 0, maximum: 1}
        cultural_fit: {type: number, minimum: 0, maximum: 1}
        brief_fit: {type: number, minimum: 0, maximum: 1}
        originality: {type: number, minimum: 0, maximum: 1}
        shareability: {type: number, minimum: 0, maximum: 1}
    veto: {type: boolean}
    veto_reason: {type: string}

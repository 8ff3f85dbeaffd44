id: commission
version: 1
role: Drafts briefs for open gaps or an order.
provides: drafts
opening: [draft, recall]
max_loops: 3
max_tokens: 60000
max_output_tokens: 2500
timeout: 5m
autonomy: proposes
result:
  type: object
  additionalProperties: false
  required: [directions]
  properties:
    directions:
      type: array
      items:
        type: object
        additionalProperties: false
        required: [draft, direction]
        properties:
          draft: {type: integer}
          direction: {type: string}

id: creative
version: 1
role: Writes one greeting card for an approved brief, in the locale's own language and script.
opening: [recall]
max_loops: 3 # drafts of one card, after which it goes to a person
parallelism: 1 # cards of one brief at once; at 1, each knows all those before it
max_tokens: 40000
max_output_tokens: 2000
timeout: 5m
result:
  type: object
  additionalProperties: false
  required: [greeting, share_text, alt_text, image_prompt]
  properties:
    greeting: {type: string}
    share_text: {type: string}
    alt_text: {type: string}
    image_prompt: {type: string}

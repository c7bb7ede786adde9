extends Node
## One step of the tutorial: what to light, and what to say about it.

@export var subject: CanvasItem
@export var heading: String
@export_multiline var advice: String

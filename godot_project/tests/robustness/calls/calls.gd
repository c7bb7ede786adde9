extends RefCounted
## What the monkey does to one class, beyond setting its own properties. A file for each class extends this.

var dice
## Call it with a node from a scripted texture, resource or scene, to have the monkey act in the middle of that.
var call_back


## Sets up a new node, before it enters the tree.
func prepare(_node):
	pass


## The calls to choose from.
func of(_node):
	return []

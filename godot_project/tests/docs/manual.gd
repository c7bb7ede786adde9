extends RefCounted
## The READMEs and docs/. `--docs=PATH` is the repository's root.

const READMES = ["README.md", "addons/limelight/README.md"]


static func root(options):
	return options.get("docs", ProjectSettings.globalize_path("res://").path_join(".."))


## Texts by path.
static func pages(options):
	var files = Array(DirAccess.get_files_at(root(options).path_join("docs")))
	var texts = {}
	for page in READMES + files.filter(func(file): return file.ends_with(".md")).map(func(file): return "docs/" + file):
		texts[page] = FileAccess.open(root(options).path_join(page), FileAccess.READ).get_as_text().replace("\r", "")
	return texts

name: Godot
description: Sets GODOT to an official editor for this runner, and can install its web templates

inputs:
  version:
    description: A release's tag
    default: 4.6.3-stable
  web-templates:
    description: Whether to unpack the web templates into target/templates
    default: "false"

runs:
  using: composite
  steps:
    - shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        VERSION: ${{ inputs.version }}
        WEB_TEMPLATES: ${{ inputs.web-templates }}
      run: |
        assets=$(gh release view "$VERSION" --repo godotengine/godot-builds --json assets --jq '.assets[].name')
        # Fetches the first of the release's files whose name ends as $1 says. The names differ between versions.
        download() {
          file=$(grep -E -m 1 "^Godot_v${VERSION}_$1\$" <<< "$assets") ||
            { printf 'Godot %s has no %s among:\n%s\n' "$VERSION" "$1" "$assets"; exit 1; }
          gh release download "$VERSION" --repo godotengine/godot-builds --pattern "$file" --dir target --clobber
        }
        case "$RUNNER_OS $RUNNER_ARCH" in
          "Linux X64") build='linux.x86_64.zip' program='Godot_*.x86_64' ;;
          "Linux ARM64") build='linux.arm64.zip' program='Godot_*.arm64' ;;
          Windows*) build='win64.exe.zip' program='Godot_*_console.exe' ;;
          "macOS X64") build='macos(.universal|.x86_64)?.(zip|dmg)' program=Godot ;;
          "macOS ARM64") build='macos(.universal|.arm64)?.(zip|dmg)' program=Godot ;;
        esac
        mkdir -p target/godot
        download "$build"
        case "$file" in
          *.dmg)
            hdiutil attach -nobrowse -mountpoint target/image "target/$file"
            cp -R target/image/*.app target/godot
            hdiutil detach target/image ;;
          *) unzip -q "target/$file" -d target/godot ;;
        esac
        echo "GODOT=$GITHUB_WORKSPACE/$(find target/godot -type f -name "$program")" >> "$GITHUB_ENV"
        if [ "$WEB_TEMPLATES" = true ]; then
          download export_templates.tpz
          unzip -q -j "target/$file" 'templates/web_dlink_*' -d target/templates
        fi

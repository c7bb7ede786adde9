name: Godot
description: Sets GODOT to an official editor for this runner, and can install its web templates

inputs:
  version:
    description: A release's tag, or "newest"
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
        if [ "$VERSION" = newest ]; then
          VERSION=$(gh release list --repo godotengine/godot --exclude-pre-releases --json tagName --jq '.[].tagName' |
            sort --version-sort | tail -n 1)
        fi
        download() {
          gh release download "$VERSION" --repo godotengine/godot-builds \
            --pattern "Godot_v${VERSION}_$1" --output target/download.zip --clobber
        }
        case "$RUNNER_OS $RUNNER_ARCH" in
          "Linux X64") build=linux.x86_64 program='Godot_*.x86_64' ;;
          "Linux ARM64") build=linux.arm64 program='Godot_*.arm64' ;;
          Windows*) build=win64.exe program='Godot_*_console.exe' ;;
          macOS*) build=macos.universal program=Godot ;;
        esac
        mkdir -p target
        download "$build.zip"
        unzip -q target/download.zip -d target/godot
        echo "GODOT=$GITHUB_WORKSPACE/$(find target/godot -type f -name "$program")" >> "$GITHUB_ENV"
        if [ "$WEB_TEMPLATES" = true ]; then
          download export_templates.tpz
          unzip -q -j target/download.zip 'templates/web_dlink_*' -d target/templates
        fi

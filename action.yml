name: Install frontdoor
description: Downloads a release of frontdoor, checks its checksum, and puts it on the PATH.
inputs:
  version:
    description: The release, such as 0.2.0. By default, the version of the commit that the action is taken from.
    default: ""
  sha256:
    description: The archive's checksum, to pin it. By default, the one that stands beside the archive.
    default: ""
  download-url:
    description: The folder that holds the archive. By default, the release in the action's own repository.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      env:
        VERSION: ${{ inputs.version }}
        SHA256: ${{ inputs.sha256 }}
        DOWNLOAD_URL: ${{ inputs.download-url }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/packaging/install.sh"

name: Images

on:
  release:
    types: [published]
  pull_request:
    paths: [Dockerfile, .dockerignore, pyproject.toml, .github/workflows/images.yml]

permissions:
  contents: read

jobs:
  image:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    strategy:
      matrix:
        target: [worker, app]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3

      - name: Name the image
        run: |
          echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/activity-comfort-$TARGET" >> "$GITHUB_ENV"
          echo "VERSION=$(yq .version app/config.yaml)" >> "$GITHUB_ENV"

      - name: Check that the app will find this release's image
        if: github.event_name == 'release'
        run: |
          test "${GITHUB_REF_NAME#v}" = "$VERSION"
          test "$(yq .image app/config.yaml)" = "${IMAGE%-*}-app"

      - name: Start the image, and ask for its health
        run: |
          docker buildx build --load --target "$TARGET" --tag trial .
          docker run --detach --name trial --publish 127.0.0.1:8470:8470 trial
          trap 'docker logs trial' EXIT
          curl --fail --insecure --retry 30 --retry-delay 2 --retry-all-errors \
            https://127.0.0.1:8470/health

      - uses: docker/login-action@v3
        if: github.event_name == 'release'
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}

      - uses: docker/build-push-action@v6
        with:
          context: .
          target: ${{ matrix.target }}
          platforms: linux/amd64,linux/arm64
          push: ${{ github.event_name == 'release' }}
          tags: |
            ${{ env.IMAGE }}:${{ env.VERSION }}
            ${{ !github.event.release.prerelease && format('{0}:latest', env.IMAGE) || '' }}
          labels: |
            io.hass.version=${{ env.VERSION }}
            org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}

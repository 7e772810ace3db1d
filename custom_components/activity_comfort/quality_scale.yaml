rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: done
    comment: A picture every 5 s by default, less often when the worker is busy or nothing moves.
  brands:
    status: done
    comment: The icon ships in brand/.
  common-modules: done
  config-flow-test-coverage: done
  config-flow: done
  dependency-transparency:
    status: done
    comment: The core is part of this repository. The engines are open source and built in public.
  docs-actions: done
  docs-conditions: done
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers: done
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data:
    status: done
    comment: What rooms share, such as the devices' managers, outlives their reloads and is in hass.data.
  test-before-configure: done
  test-before-setup:
    status: exempt
    comment: >-
      A room has to load while its sensors, camera or worker are away, since it then goes on with
      its default activity and can hand its thermostats back. Its status and repairs say what is
      missing. A worker loads so that its rooms recover at once when it is back.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable: done
  integration-owner:
    status: todo
    comment: The code owners are filled in when the repository gets its public address.
  log-when-unavailable: done
  parallel-updates: done
  reauthentication-flow:
    status: done
    comment: For workers. A room has no credentials.
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery-update-info: done
  discovery:
    status: done
    comment: Workers are found by zeroconf and the Supervisor. A room cannot be discovered.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices:
    status: exempt
    comment: An entry is one room or one worker, and has one device.
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default: done
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices:
    status: exempt
    comment: An entry's one device goes with the entry.

  # Platinum
  async-dependency:
    status: done
    comment: Inference runs in another process, which is reached with aiohttp.
  inject-websession:
    status: done
    comment: The child worker's Unix socket needs a session of its own. All else uses the shared one.
  strict-typing: done

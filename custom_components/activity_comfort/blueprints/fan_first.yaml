blueprint:
  name: Fan before air conditioning
  description: >-
    Starts a fan when a room becomes too warm, and the air conditioner only if that was not enough.
    Both stop when the room becomes too cold or has been vacant for ten minutes. Name the fan as the
    room's air speed entity, so that PMV counts its breeze. Activity Comfort replaces this blueprint
    when it is updated, so take control of the automation if you want to change it.
  domain: automation
  homeassistant:
    min_version: 2026.11.0
  input:
    room:
      name: Room
      selector:
        device:
          filter:
            integration: activity_comfort
            model: Room
    fan:
      name: Fan
      selector:
        entity:
          filter:
            domain: fan
    air_conditioner:
      name: Air conditioner
      description: It is only started while it is off, and only stopped while it is set to cool.
      selector:
        entity:
          filter:
            domain: climate
    patience:
      name: Time for the fan alone
      default: { minutes: 15 }
      selector:
        duration:

triggers:
  - id: fan
    trigger: activity_comfort.became_too_warm
    target: { device_id: !input room }
    options: { for: { minutes: 1 } }
  - id: cool
    trigger: activity_comfort.became_too_warm
    target: { device_id: !input room }
    options: { for: !input patience }
  - id: stop
    trigger: activity_comfort.became_too_cold
    target: { device_id: !input room }
    options: { for: { minutes: 5 } }
  - id: stop
    trigger: activity_comfort.activity_started
    target: { device_id: !input room }
    options: { activity: vacant, for: { minutes: 10 } }

actions:
  - choose:
      - conditions: { condition: trigger, id: fan }
        sequence:
          - action: fan.turn_on
            target: { entity_id: !input fan }
      - conditions:
          - { condition: trigger, id: cool }
          - { condition: state, entity_id: !input air_conditioner, state: "off" }
        sequence:
          - action: climate.set_hvac_mode
            target: { entity_id: !input air_conditioner }
            data: { hvac_mode: cool }
          - action: activity_comfort.apply
            data:
              device_id: !input room
              thermostats: !input air_conditioner
      - conditions: { condition: trigger, id: stop }
        sequence:
          - action: fan.turn_off
            target: { entity_id: !input fan }
            continue_on_error: true
          - { condition: state, entity_id: !input air_conditioner, state: cool }
          - action: climate.set_hvac_mode
            target: { entity_id: !input air_conditioner }
            data: { hvac_mode: "off" }

mode: queued

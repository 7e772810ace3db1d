# The demo's Home Assistant. Without default_config, it looks for nothing on the network.
homeassistant:
  name: Activity Comfort demo
  latitude: 48
  longitude: 0
  elevation: 0
  unit_system: metric
  time_zone: UTC
  country: FR

history:
automation: !include automations.yaml
camera: !include camera.yaml

# The simulated room: a heater, and walls that lose heat to 10 °C outside.
input_boolean:
  studio_heater:
    name: Studio heater

template:
  - triggers:
      - trigger: time_pattern
        seconds: /5
      - trigger: homeassistant
        event: start
    sensor:
      - name: Studio temperature
        unique_id: studio_temperature
        device_class: temperature
        state_class: measurement
        unit_of_measurement: °C
        state: >-
          {% set now = this.state | float(19) %}
          {% set heat = 0.09 if is_state('input_boolean.studio_heater', 'on') else 0 %}
          {{ (now + heat - 0.002 * (now - 10)) | round(2) }}

climate:
  - platform: generic_thermostat
    name: Studio thermostat
    heater: input_boolean.studio_heater
    target_sensor: sensor.studio_temperature
    initial_hvac_mode: heat
    target_temp: 16
    target_temp_step: 0.5

# The demo's Home Assistant. Without default_config, it looks for nothing on the network.
# configuration.py fills in the names that start with a dollar sign.
homeassistant:
  name: Activity Comfort demo
  latitude: 48
  longitude: 0
  elevation: 0
  unit_system: $unit_system
  time_zone: UTC
  country: FR

history:
logbook:
automation: !include automations.yaml
camera: !include camera.yaml

input_boolean:
  studio_heater:
    name: Studio heater
  lounge_heater:
    name: Lounge heater
  somebody_in_the_lounge:
    name: Somebody in the lounge
    icon: mdi:sofa

input_number:
  studio_fan_speed: { name: Studio fan speed, min: 0, max: 100 }

template:
  # Each room has a heater, and walls that lose heat. The studio warms in minutes, so that there is
  # something to see, and the lounge in hours, like a real room. Their states are in the system's
  # unit, so they keep their °C in an attribute.
  - triggers:
      - trigger: time_pattern
        seconds: /5
      - trigger: homeassistant
        event: start
    variables:
      studio: >-
        {% set now = state_attr('sensor.studio_temperature', 'celsius') or 19 %}
        {% set heat = 0.09 if is_state('input_boolean.studio_heater', 'on') else 0 %}
        {{ now + heat - 0.0015 * (now - $outdoors) }}
      lounge: >-
        {% set now = state_attr('sensor.lounge_temperature', 'celsius') or $resting %}
        {% set heat = $heating_rate if is_state('input_boolean.lounge_heater', 'on') else 0 %}
        {{ now + (heat - (now - $outdoors) / $loss_hours) * 5 / 3600 }}
    sensor:
      - name: Studio temperature
        unique_id: studio_temperature
        device_class: temperature
        state_class: measurement
        unit_of_measurement: °C
        state: "{{ studio | round(2) }}"
        attributes:
          celsius: "{{ studio }}"
      - name: Lounge temperature
        unique_id: lounge_temperature
        device_class: temperature
        state_class: measurement
        unit_of_measurement: °C
        state: "{{ lounge | round(2) }}"
        attributes:
          celsius: "{{ lounge }}"

  - binary_sensor:
      - name: Lounge presence
        device_class: occupancy
        state: "{{ is_state('input_boolean.somebody_in_the_lounge', 'on') }}"
    fan:
      - name: Studio fan
        speed_count: 3
        state: "{{ states('input_number.studio_fan_speed') | int > 0 }}"
        percentage: "{{ states('input_number.studio_fan_speed') | int }}"
        turn_on: &set_speed
          action: input_number.set_value
          target: { entity_id: input_number.studio_fan_speed }
          data: { value: "{{ percentage if percentage is number else 100 }}" }
        set_percentage: *set_speed
        turn_off:
          action: input_number.set_value
          target: { entity_id: input_number.studio_fan_speed }
          data: { value: 0 }
    weather:
      - name: Outdoors
        condition: cloudy
        temperature: "{{ $outdoors }}"
        temperature_unit: °C
        humidity: "{{ 80 }}"

climate:
  - platform: generic_thermostat
    name: Studio thermostat
    heater: input_boolean.studio_heater
    target_sensor: sensor.studio_temperature
    initial_hvac_mode: heat
    target_temp: $studio_setpoint
    target_temp_step: $step
  - platform: generic_thermostat
    name: Lounge thermostat
    heater: input_boolean.lounge_heater
    target_sensor: sensor.lounge_temperature
    initial_hvac_mode: heat
    target_temp: $lounge_setpoint
    target_temp_step: $step

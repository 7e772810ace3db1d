became_too_warm: &verdict
  target:
    entity:
      - integration: activity_comfort
        domain: binary_sensor
  fields:
    behavior: &behavior
      required: true
      default: each
      selector:
        automation_behavior:
          mode: trigger
    for: &for
      required: true
      default: "00:00:00"
      selector:
        duration:

became_too_cold: *verdict

became_comfortable: *verdict

activity_started:
  target:
    entity:
      - integration: activity_comfort
        domain: sensor
        device_class: enum
  fields:
    activity:
      required: true
      selector:
        select:
          multiple: true
          mode: dropdown
          translation_key: activity
          options:
            - sleeping
            - reclining
            - seated_quiet
            - reading
            - writing
            - typing
            - standing_relaxed
            - filing_seated
            - filing_standing
            - walking
            - cooking
            - cleaning
            - exercising
            - vacant
    behavior: *behavior
    for: *for

is_too_warm: &verdict
  target:
    entity:
      - integration: activity_comfort
        domain: binary_sensor
  fields:
    behavior: &behavior
      required: true
      default: any
      selector:
        automation_behavior:
          mode: condition
    for: &for
      required: true
      default: "00:00:00"
      selector:
        duration:

is_too_cold: *verdict

is_comfortable: *verdict

is_activity:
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

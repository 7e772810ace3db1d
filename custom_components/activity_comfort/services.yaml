apply:
  fields:
    device_id: &room
      required: true
      selector:
        device:
          filter:
            integration: activity_comfort
            model: Room
    thermostats:
      selector:
        entity:
          domain: climate
          multiple: true

give_feedback:
  fields:
    device_id: *room
    feeling:
      required: true
      selector:
        select:
          translation_key: feeling
          options: [too_warm, too_cold]

end_hold:
  fields:
    device_id: *room

teach:
  fields:
    device_id: *room
    activity:
      required: true
      selector: &label
        select:
          translation_key: label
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
            - nobody
    person:
      selector:
        number: { min: 1, mode: box }

forget_examples:
  fields:
    device_id: *room
    activity:
      selector: *label

calculate_pmv:
  fields:
    temperature:
      required: true
      example: 21
      selector: &degrees
        number: { mode: box, step: any, unit_of_measurement: "°" }
    met:
      required: true
      example: 1.1
      selector:
        number: { min: 0.5, max: 10, mode: box, step: any, unit_of_measurement: met }
    clothing:
      required: true
      example: 0.9
      selector:
        number: { min: 0, max: 3, mode: box, step: any, unit_of_measurement: clo }
    humidity:
      default: 50
      selector:
        number: { min: 0, max: 100, mode: box, step: any, unit_of_measurement: "%" }
    air_speed:
      default: 0.1
      selector:
        number: { min: 0, max: 5, mode: box, step: any, unit_of_measurement: m/s }
    radiant:
      selector: *degrees
    standard:
      default: iso_7730
      selector:
        select:
          translation_key: standard
          options: [iso_7730, ashrae_55]

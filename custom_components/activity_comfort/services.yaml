apply:
  fields:
    device_id:
      required: true
      selector:
        device:
          integration: activity_comfort
    thermostats:
      selector:
        entity:
          domain: climate
          multiple: true

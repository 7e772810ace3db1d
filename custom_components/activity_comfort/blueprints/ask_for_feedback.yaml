blueprint:
  name: Ask how a room feels
  description: >-
    Asks on a phone whether a room is too warm or too cold, and teaches its personal offset with the
    answer. It asks only when the room has counted as comfortable for half an hour, which is when an
    answer says something new. Activity Comfort replaces this blueprint when it is updated, so take
    control of the automation if you want to change it.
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
    phone:
      name: Phone
      selector:
        device:
          filter:
            integration: mobile_app
    at:
      name: Time of day
      default: "20:00:00"
      selector:
        time:

variables:
  room: !input room
  phone: !input phone

triggers:
  - trigger: time
    at: !input at

conditions:
  - condition: activity_comfort.is_comfortable
    target: { device_id: !input room }
    options: { for: { minutes: 30 } }

actions:
  - variables:
      # The app registers its action under the name that it gave itself.
      notify: "notify.mobile_app_{{ device_attr(phone, 'name') | slugify }}"
      # Only an answer to this very question counts.
      question: "ask_{{ context.id }}"
  - action: "{{ notify }}"
    data:
      message: "How does {{ device_name(room) }} feel?"
      data:
        tag: "{{ question }}"
        actions:
          - { action: "{{ question }}:too_cold", title: Too cold }
          - { action: "{{ question }}:fine", title: Fine }
          - { action: "{{ question }}:too_warm", title: Too warm }
  - alias: Wait for the answer, but not until the room has changed
    timeout: { minutes: 30 }
    wait_for_trigger:
      - id: too_cold
        trigger: event
        event_type: mobile_app_notification_action
        event_data: { action: "{{ question }}:too_cold" }
      - id: too_warm
        trigger: event
        event_type: mobile_app_notification_action
        event_data: { action: "{{ question }}:too_warm" }
  - if: "{{ wait.completed }}"
    then:
      - action: activity_comfort.give_feedback
        data:
          device_id: !input room
          feeling: "{{ wait.trigger.id }}"
    else:
      - action: "{{ notify }}"
        data:
          message: clear_notification
          data: { tag: "{{ question }}" }

mode: restart

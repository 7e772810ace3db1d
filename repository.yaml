name: Activity Comfort
url: https://github.com/OWNER/activity-comfort

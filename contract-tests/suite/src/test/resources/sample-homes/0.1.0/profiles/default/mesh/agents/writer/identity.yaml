id: writer
name: writer
role: agent
description: ""
transports:
  hermes_webhook:
    protocol: hermes-webhook
    url: http://127.0.0.1:0/mesh/receive
    auth:
      public_key: |
        -----BEGIN PUBLIC KEY-----
        MCowBQYDK2VwAyEA8kneCL6q41YoA1WqR74YOgQ8+4xYQjD1Mdqndfy4xTA=
        -----END PUBLIC KEY-----

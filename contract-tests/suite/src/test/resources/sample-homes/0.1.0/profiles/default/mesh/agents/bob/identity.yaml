id: bob
name: bob
role: agent
description: ""
transports:
  hermes_webhook:
    protocol: hermes-webhook
    url: http://127.0.0.1:0/mesh/receive
    auth:
      public_key: |
        -----BEGIN PUBLIC KEY-----
        MCowBQYDK2VwAyEAxNzmwRQbwMgpyFZrzjn/GxQdyD7n/v2cJFXq2qU8tiU=
        -----END PUBLIC KEY-----

# Untested: this file has been validated, but not run. See docs/mac-and-windows.md.
services:
  cairn:
    build: .
    init: true
    extra_hosts:
      - host.docker.internal:host-gateway
    environment:
      - CAIRN_API_KEY
    volumes:
      # Places, rules, goals and the Microsoft login outlive the container.
      - memory:/home/ubuntu/.local
      # The working folder: configuration, schematics, worlds and bags.
      - ./files:/home/ubuntu/files

volumes:
  memory:

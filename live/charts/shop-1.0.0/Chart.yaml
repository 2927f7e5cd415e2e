apiVersion: v2
name: shop
version: 1.0.0
description: A web server, with a switch for each kind of object that an upgrade can lose.

apiVersion: v2
name: search
description: Searches the shop's products
version: 1.2.0

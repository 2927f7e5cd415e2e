story: An app's persistence is switched off, but its claim has the resource policy keep.
outcome:
  releases:
    rancher2_app_v2.shop: {}
  observed: [persistentvolumeclaim/shop-uploads]

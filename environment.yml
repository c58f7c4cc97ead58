# The programs that `./dev` installs into .tools/. kustomize and flux are the oracles of the tests.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24.16.0
  - yarn=4.13.0
  - kustomize=5.8.1
  - flux=2.8.8
  - kubernetes-helm=4.2.0
  - kubernetes-server=1.34.3
  - kubernetes-client=1.34.3
  - etcd=3.4.16
  - gitea=1.25.5
  - git=2.56.0
  - postgresql=18.6

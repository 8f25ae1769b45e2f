type: agentic-system-analyses/types/agentic-system-analysis-set.md
members:
  boundary.md:
    sha256: e2713836e0f05df074107fd2d7ad7db2acd49ee6f7419c7c628f7d091b63387a
  runtime.md:
    sha256: c7310f173bf528a5ae04dfdfdd7876cf9b5d58e1d7d16fb2b56c44c7a2bf0e15
  memory.md:
    sha256: b9cbb28f7ee00489d33fb0169d66f504b8ec0231622cb18a80ffc023e681df93
  epistemic.md:
    sha256: 7fc08f29364728d0c427cfd8ca6a7a01ab170f073a487d3fd15ebff5d2ffedb4
  workflow.md:
    sha256: dd17e73aad061c00a796c4b9f1693428b85af66ea7b61fe35fc8de64c666d38c
  reconciliation.md:
    sha256: 482ec64e1a23e725ba1b973eecb886ca433e26542bb22ac20b23f3c61d5675b5
  memory-profile.md:
    sha256: b7cc7478a326cab660a7b6c716745c21c95b03edf00be5b9489ae5286c018a34
  synthesis.md:
    sha256: a1c7d7f88a1c656a43cce82a0845d906b0b165f96d1ef3f3d979cbc7db6d6bbe
  report-verification.md:
    sha256: 507d441381cc085e0747097a62c7bad4388e32dc91083216c506f339a7c6efb6
  profile-verification.md:
    sha256: 39818fc6507cba47cb3f64f0c4dc0d17321c8d40e0155a5b99baa4d71019df03
  synthesis-verification.md:
    sha256: f9c3bba0b7715030e8cdd4ce3deb6c488eac9b261072ab71f95999aa1eacc96a
  overview.md:
    sha256: 685eb1c3a05dd007f2334163e33eb09361c94f21c41408ad87d1940854a96ea6

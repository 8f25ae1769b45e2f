type: agentic-system-analyses/types/agentic-system-analysis-set.md
members:
  boundary.md:
    sha256: 826a42ab890e34d7e032e981fb3a4b5288e87be798364218b660ebd3d0bc98d5
  runtime.md:
    sha256: 253fe2fda8aa1bd02079251e26da8926c51e0b3128b395902baedc7ecbf94fd1
  memory.md:
    sha256: 8c1a539c112fcd2cacdc62cb7d9eb3a4973015ec41434031be2165fb73cf4900
  epistemic.md:
    sha256: b8d65067230b855d51c72b5649dc343718b1a5fd68cf93833b9c4e10f83f9f15
  workflow.md:
    sha256: 812c28c5dd26c7bcd28591bf969b0883dc8a1e3cb4b670cfb6bd503c4b67c9c0
  reconciliation.md:
    sha256: b82650bae95aeb7927911f98a60aa178b679ff257755ac0118bbd0cfed006919
  memory-profile.md:
    sha256: 380c66faca6fd8fd955801eb766aa9a540267b29e30c5e08aa1c62841a783086
  synthesis.md:
    sha256: 0b9b67984e2245eb9b86e10a77e90fe0edd2cba4aee2ce92f5526007c043bd60
  report-verification.md:
    sha256: c9b79c99b727cad3339e6ea6bc4cfdd39696bbd05717f1ab852e31bf238217bf
  profile-verification.md:
    sha256: a156a2cbd6d01948f14849c7993613d938789580b25df875a0e528587e55a39d
  synthesis-verification.md:
    sha256: c6f2c286c5f701ee3438d21ae6b6a6b964e5014e634e3af8e942587b130dbbb4
  overview.md:
    sha256: a012f000d7b6668aacc207a26fd765de61c44210f8f638f50c651277f74604e3

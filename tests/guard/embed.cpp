// Puts the file FATBIN, and its wrapper, into the sections that nvcc uses.

#if defined(FATBIN)
asm(R"(
  .pushsection .nv_fatbin, "a"
  .balign 8
1:
  .incbin ")" FATBIN R"("
  .popsection
  .pushsection .nvFatBinSegment, "aw"
  .balign 8
  .long 0x466243B1, 1
  .quad 1b, 0
  .popsection
)");
#endif

void launch_on_hopper(int* out);

int main(int count, char** /*words*/) {
  if (count > 1) launch_on_hopper(nullptr);
}

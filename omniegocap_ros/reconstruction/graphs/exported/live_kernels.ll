; ModuleID = "live_kernels"
target triple = ""
target datalayout = ""

define internal void @"eq.boolx1.int64x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i8, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr i64, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".68", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i8, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr i64, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load i64, ptr %".59", align 8
  %".63" = sitofp i64 %".62" to double
  %".64" = fcmp oeq double %".61", %".63"
  %".65" = uitofp i1 %".64" to double
  %".66" = fptosi double %".65" to i8
  store i8 %".66", ptr %".53", align 1
  %".68" = add i64 %".50", 1
  %".70" = icmp slt i64 %".68", %".47"
  br i1 %".70", label %".48", label %".69"
.69:
  ret void
}

define internal void @"mul.boolx1.boolx1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i8, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i8, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i8, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i8, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load i8, ptr %".56", align 1
  %".61" = sitofp i8 %".60" to float
  %".62" = load float, ptr %".59", align 4
  %".63" = fmul float %".61", %".62"
  %".64" = fptosi float %".63" to i8
  store i8 %".64", ptr %".53", align 1
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"_to_copy.float32x1.boolx1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i8, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr i8, ptr %".30", i32 %".42"
  %".44" = load i8, ptr %".43", align 1
  %".45" = sitofp i8 %".44" to float
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

define internal void @"matmul.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr float, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".85", %".81"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr float, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".80", %".69"]
  %".72" = phi  float [             0x0, %".57"], [%".79", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load float, ptr %".74", align 4
  %".76" = mul i64 %".71", %".14"
  %".77" = getelementptr float, ptr %".68", i64 %".76"
  %".78" = load float, ptr %".77", align 4
  %".79" = call float @"llvm.fmuladd.f32"(float %".75", float %".78", float %".72")
  %".80" = add i64 %".71", 1
  %".82" = icmp slt i64 %".80", %".8"
  br i1 %".82", label %".69", label %".81"
.81:
  store float %".79", ptr %".62", align 4
  %".85" = add i64 %".59", 1
  %".87" = icmp slt i64 %".85", %".56"
  br i1 %".87", label %".57", label %".86"
.86:
  ret void
}

declare float @"llvm.fmuladd.f32"(float %".1", float %".2", float %".3")

define internal void @"_to_copy.int64x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".48", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr i64, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = fpext float %".44" to double
  %".46" = fptosi double %".45" to i64
  store i64 %".46", ptr %".40", align 8
  %".48" = add i64 %".37", 1
  %".50" = icmp slt i64 %".48", %".34"
  br i1 %".50", label %".35", label %".49"
.49:
  ret void
}

define internal void @"sub.int64x1.int64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i64, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load double, ptr %".59", align 8
  %".63" = fsub double %".61", %".62"
  %".64" = fptosi double %".63" to i64
  store i64 %".64", ptr %".53", align 8
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"minimum.int64x1.float64x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr i64, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i64, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr i64, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load i64, ptr %".59", align 8
  %".62" = sitofp i64 %".61" to double
  %".63" = call double @"llvm.minimum.f64"(double %".60", double %".62")
  %".64" = fptosi double %".63" to i64
  store i64 %".64", ptr %".53", align 8
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

declare double @"llvm.minimum.f64"(double %".1", double %".2")

define internal void @"sub.int64x1.float64x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr i64, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i64, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr i64, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load i64, ptr %".59", align 8
  %".62" = sitofp i64 %".61" to double
  %".63" = fsub double %".60", %".62"
  %".64" = fptosi double %".63" to i64
  store i64 %".64", ptr %".53", align 8
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"add.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = fadd float %".60", %".61"
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"mul.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = fmul float %".60", %".61"
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"sqrt.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = call float @"llvm.sqrt.f32"(float %".44")
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare float @"llvm.sqrt.f32"(float %".1")

define internal void @"maximum.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = call float @"llvm.maximum.f32"(float %".60", float %".61")
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

declare float @"llvm.maximum.f32"(float %".1", float %".2")

define internal void @"div.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = fdiv float %".60", %".61"
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"matmul.float32x8.float32x1.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr float, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".87", %".83"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr float, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".82", %".69"]
  %".72" = phi  <8 x float> [<float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, %".57"], [%".81", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load float, ptr %".74", align 4
  %".76" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".75", i32 0
  %".77" = shufflevector <8 x float> %".76", <8 x float> %".76", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".78" = mul i64 %".71", %".14"
  %".79" = getelementptr float, ptr %".68", i64 %".78"
  %".80" = load <8 x float>, ptr %".79", align 4
  %".81" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".77", <8 x float> %".80", <8 x float> %".72")
  %".82" = add i64 %".71", 1
  %".84" = icmp slt i64 %".82", %".8"
  br i1 %".84", label %".69", label %".83"
.83:
  store <8 x float> %".81", ptr %".62", align 4
  %".87" = add i64 %".59", 1
  %".89" = icmp slt i64 %".87", %".56"
  br i1 %".89", label %".57", label %".88"
.88:
  ret void
}

declare <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".1", <8 x float> %".2", <8 x float> %".3")

define internal void @"sub.float64x1.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr double, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load double, ptr %".59", align 8
  %".62" = fsub double %".60", %".61"
  store double %".62", ptr %".53", align 8
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"_to_copy.float32x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr double, ptr %".30", i32 %".42"
  %".44" = load double, ptr %".43", align 8
  %".45" = fptrunc double %".44" to float
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

define internal void @"mul.float32x1.float32x1.boolx1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr i8, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".65", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr i8, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load i8, ptr %".59", align 1
  %".62" = sitofp i8 %".61" to float
  %".63" = fmul float %".60", %".62"
  store float %".63", ptr %".53", align 4
  %".65" = add i64 %".50", 1
  %".67" = icmp slt i64 %".65", %".47"
  br i1 %".67", label %".48", label %".66"
.66:
  ret void
}

define internal void @"maximum.int64x1.int64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i64, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load double, ptr %".59", align 8
  %".63" = call double @"llvm.maximum.f64"(double %".61", double %".62")
  %".64" = fptosi double %".63" to i64
  store i64 %".64", ptr %".53", align 8
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

declare double @"llvm.maximum.f64"(double %".1", double %".2")

define internal void @"div.float32x1.float64x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr i64, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr i64, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load i64, ptr %".59", align 8
  %".62" = sitofp i64 %".61" to double
  %".63" = fdiv double %".60", %".62"
  %".64" = fptrunc double %".63" to float
  store float %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"gather.float64x1.float64x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr double, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr double, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr i64, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".76", %".57"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr double, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr double, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr i64, ptr %".52", i32 %".67"
  %".69" = load i64, ptr %".68"
  %".70" = sub i64 %".8", 1
  %".71" = call i64 @"llvm.umin.i64"(i64 %".69", i64 %".70")
  %".72" = mul i64 %".71", %".11"
  %".73" = getelementptr double, ptr %".65", i64 %".72"
  %".74" = load double, ptr %".73"
  store double %".74", ptr %".62"
  %".76" = add i64 %".59", 1
  %".78" = icmp slt i64 %".76", %".56"
  br i1 %".78", label %".57", label %".77"
.77:
  ret void
}

declare i64 @"llvm.umin.i64"(i64 %".1", i64 %".2")

define internal void @"gather.float32x1.float32x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr i64, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".76", %".57"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr i64, ptr %".52", i32 %".67"
  %".69" = load i64, ptr %".68"
  %".70" = sub i64 %".8", 1
  %".71" = call i64 @"llvm.umin.i64"(i64 %".69", i64 %".70")
  %".72" = mul i64 %".71", %".11"
  %".73" = getelementptr float, ptr %".65", i64 %".72"
  %".74" = load float, ptr %".73"
  store float %".74", ptr %".62"
  %".76" = add i64 %".59", 1
  %".78" = icmp slt i64 %".76", %".56"
  br i1 %".78", label %".57", label %".77"
.77:
  ret void
}

define internal void @"sub.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = fsub float %".60", %".61"
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"sin.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = call float @"llvm.sin.f32"(float %".44")
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare float @"llvm.sin.f32"(float %".1")

define internal void @"cos.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = call float @"llvm.cos.f32"(float %".44")
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare float @"llvm.cos.f32"(float %".1")

define internal void @"_to_copy.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".46", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  store float %".44", ptr %".40", align 4
  %".46" = add i64 %".37", 1
  %".48" = icmp slt i64 %".46", %".34"
  br i1 %".48", label %".35", label %".47"
.47:
  ret void
}

define internal void @"asinh.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = call float @"asinhf"(float %".44")
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare float @"asinhf"(float %".1")

define internal void @"minimum.int64x1.int64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i64, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load double, ptr %".59", align 8
  %".63" = call double @"llvm.minimum.f64"(double %".61", double %".62")
  %".64" = fptosi double %".63" to i64
  store i64 %".64", ptr %".53", align 8
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"div.float32x1.int64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load double, ptr %".59", align 8
  %".63" = fdiv double %".61", %".62"
  %".64" = fptrunc double %".63" to float
  store float %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"eq.boolx1.int64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i8, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".67", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i8, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load double, ptr %".59", align 8
  %".63" = fcmp oeq double %".61", %".62"
  %".64" = uitofp i1 %".63" to double
  %".65" = fptosi double %".64" to i8
  store i8 %".65", ptr %".53", align 1
  %".67" = add i64 %".50", 1
  %".69" = icmp slt i64 %".67", %".47"
  br i1 %".69", label %".48", label %".68"
.68:
  ret void
}

define internal void @"gather.boolx1.boolx1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr i8, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr i8, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr i64, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".76", %".57"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr i8, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr i8, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr i64, ptr %".52", i32 %".67"
  %".69" = load i64, ptr %".68"
  %".70" = sub i64 %".8", 1
  %".71" = call i64 @"llvm.umin.i64"(i64 %".69", i64 %".70")
  %".72" = mul i64 %".71", %".11"
  %".73" = getelementptr i8, ptr %".65", i64 %".72"
  %".74" = load i8, ptr %".73"
  store i8 %".74", ptr %".62"
  %".76" = add i64 %".59", 1
  %".78" = icmp slt i64 %".76", %".56"
  br i1 %".78", label %".57", label %".77"
.77:
  ret void
}

define internal void @"mul.boolx1.boolx1.boolx1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i8, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i8, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr i8, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".67", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i8, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i8, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr i8, ptr %".43", i32 %".58"
  %".60" = load i8, ptr %".56", align 1
  %".61" = sitofp i8 %".60" to float
  %".62" = load i8, ptr %".59", align 1
  %".63" = sitofp i8 %".62" to float
  %".64" = fmul float %".61", %".63"
  %".65" = fptosi float %".64" to i8
  store i8 %".65", ptr %".53", align 1
  %".67" = add i64 %".50", 1
  %".69" = icmp slt i64 %".67", %".47"
  br i1 %".69", label %".48", label %".68"
.68:
  ret void
}

define internal void @"where.float32x1.boolx1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i8, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 14
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  %".48" = getelementptr i32, ptr %".1", i32 15
  %".49" = load i32, ptr %".48"
  %".50" = sext i32 %".49" to i64
  %".51" = getelementptr i32, ptr %".1", i32 16
  %".52" = load i32, ptr %".51"
  %".53" = sext i32 %".52" to i64
  %".54" = getelementptr ptr, ptr %".2", i64 %".47"
  %".55" = load ptr, ptr %".54"
  %".56" = getelementptr float, ptr %".55", i64 %".53"
  %".57" = getelementptr i32, ptr %".3", i64 %".50"
  %".58" = getelementptr i32, ptr %".1", i32 1
  %".59" = load i32, ptr %".58"
  %".60" = sext i32 %".59" to i64
  br label %".61"
.61:
  %".63" = phi  i64 [0, %".5"], [%".83", %".61"]
  %".64" = getelementptr i32, ptr %".18", i64 %".63"
  %".65" = load i32, ptr %".64"
  %".66" = getelementptr float, ptr %".17", i32 %".65"
  %".67" = getelementptr i32, ptr %".31", i64 %".63"
  %".68" = load i32, ptr %".67"
  %".69" = getelementptr i8, ptr %".30", i32 %".68"
  %".70" = getelementptr i32, ptr %".44", i64 %".63"
  %".71" = load i32, ptr %".70"
  %".72" = getelementptr float, ptr %".43", i32 %".71"
  %".73" = getelementptr i32, ptr %".57", i64 %".63"
  %".74" = load i32, ptr %".73"
  %".75" = getelementptr float, ptr %".56", i32 %".74"
  %".76" = load i8, ptr %".69", align 1
  %".77" = sitofp i8 %".76" to float
  %".78" = load float, ptr %".72", align 4
  %".79" = load float, ptr %".75", align 4
  %".80" = fcmp one float %".77",              0x0
  %".81" = select  i1 %".80", float %".78", float %".79"
  store float %".81", ptr %".66", align 4
  %".83" = add i64 %".63", 1
  %".85" = icmp slt i64 %".83", %".60"
  br i1 %".85", label %".61", label %".84"
.84:
  ret void
}

define internal void @"minimum.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = call float @"llvm.minimum.f32"(float %".60", float %".61")
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

declare float @"llvm.minimum.f32"(float %".1", float %".2")

define internal void @"log.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = call float @"llvm.log.f32"(float %".44")
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare float @"llvm.log.f32"(float %".1")

define internal void @"mul.float32x1.boolx1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i8, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".65", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i8, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load i8, ptr %".56", align 1
  %".61" = sitofp i8 %".60" to float
  %".62" = load float, ptr %".59", align 4
  %".63" = fmul float %".61", %".62"
  store float %".63", ptr %".53", align 4
  %".65" = add i64 %".50", 1
  %".67" = icmp slt i64 %".65", %".47"
  br i1 %".67", label %".48", label %".66"
.66:
  ret void
}

define internal void @"eq.boolx1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i8, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i8, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = fcmp oeq float %".60", %".61"
  %".63" = uitofp i1 %".62" to float
  %".64" = fptosi float %".63" to i8
  store i8 %".64", ptr %".53", align 1
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"where.int64x1.boolx1.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i8, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 14
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  %".48" = getelementptr i32, ptr %".1", i32 15
  %".49" = load i32, ptr %".48"
  %".50" = sext i32 %".49" to i64
  %".51" = getelementptr i32, ptr %".1", i32 16
  %".52" = load i32, ptr %".51"
  %".53" = sext i32 %".52" to i64
  %".54" = getelementptr ptr, ptr %".2", i64 %".47"
  %".55" = load ptr, ptr %".54"
  %".56" = getelementptr double, ptr %".55", i64 %".53"
  %".57" = getelementptr i32, ptr %".3", i64 %".50"
  %".58" = getelementptr i32, ptr %".1", i32 1
  %".59" = load i32, ptr %".58"
  %".60" = sext i32 %".59" to i64
  br label %".61"
.61:
  %".63" = phi  i64 [0, %".5"], [%".84", %".61"]
  %".64" = getelementptr i32, ptr %".18", i64 %".63"
  %".65" = load i32, ptr %".64"
  %".66" = getelementptr i64, ptr %".17", i32 %".65"
  %".67" = getelementptr i32, ptr %".31", i64 %".63"
  %".68" = load i32, ptr %".67"
  %".69" = getelementptr i8, ptr %".30", i32 %".68"
  %".70" = getelementptr i32, ptr %".44", i64 %".63"
  %".71" = load i32, ptr %".70"
  %".72" = getelementptr double, ptr %".43", i32 %".71"
  %".73" = getelementptr i32, ptr %".57", i64 %".63"
  %".74" = load i32, ptr %".73"
  %".75" = getelementptr double, ptr %".56", i32 %".74"
  %".76" = load i8, ptr %".69", align 1
  %".77" = sitofp i8 %".76" to double
  %".78" = load double, ptr %".72", align 8
  %".79" = load double, ptr %".75", align 8
  %".80" = fcmp one double %".77",              0x0
  %".81" = select  i1 %".80", double %".78", double %".79"
  %".82" = fptosi double %".81" to i64
  store i64 %".82", ptr %".66", align 8
  %".84" = add i64 %".63", 1
  %".86" = icmp slt i64 %".84", %".60"
  br i1 %".86", label %".61", label %".85"
.85:
  ret void
}

define internal void @"minimum.int64x1.int64x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr i64, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".67", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i64, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr i64, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load i64, ptr %".59", align 8
  %".63" = sitofp i64 %".62" to double
  %".64" = call double @"llvm.minimum.f64"(double %".61", double %".63")
  %".65" = fptosi double %".64" to i64
  store i64 %".65", ptr %".53", align 8
  %".67" = add i64 %".50", 1
  %".69" = icmp slt i64 %".67", %".47"
  br i1 %".69", label %".48", label %".68"
.68:
  ret void
}

define internal void @"gt.boolx1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i8, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i8, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = fcmp ogt float %".60", %".61"
  %".63" = uitofp i1 %".62" to float
  %".64" = fptosi float %".63" to i8
  store i8 %".64", ptr %".53", align 1
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"where.float32x1.boolx1.float32x1.float16x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i8, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 14
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  %".48" = getelementptr i32, ptr %".1", i32 15
  %".49" = load i32, ptr %".48"
  %".50" = sext i32 %".49" to i64
  %".51" = getelementptr i32, ptr %".1", i32 16
  %".52" = load i32, ptr %".51"
  %".53" = sext i32 %".52" to i64
  %".54" = getelementptr ptr, ptr %".2", i64 %".47"
  %".55" = load ptr, ptr %".54"
  %".56" = getelementptr half, ptr %".55", i64 %".53"
  %".57" = getelementptr i32, ptr %".3", i64 %".50"
  %".58" = getelementptr i32, ptr %".1", i32 1
  %".59" = load i32, ptr %".58"
  %".60" = sext i32 %".59" to i64
  br label %".61"
.61:
  %".63" = phi  i64 [0, %".5"], [%".84", %".61"]
  %".64" = getelementptr i32, ptr %".18", i64 %".63"
  %".65" = load i32, ptr %".64"
  %".66" = getelementptr float, ptr %".17", i32 %".65"
  %".67" = getelementptr i32, ptr %".31", i64 %".63"
  %".68" = load i32, ptr %".67"
  %".69" = getelementptr i8, ptr %".30", i32 %".68"
  %".70" = getelementptr i32, ptr %".44", i64 %".63"
  %".71" = load i32, ptr %".70"
  %".72" = getelementptr float, ptr %".43", i32 %".71"
  %".73" = getelementptr i32, ptr %".57", i64 %".63"
  %".74" = load i32, ptr %".73"
  %".75" = getelementptr half, ptr %".56", i32 %".74"
  %".76" = load i8, ptr %".69", align 1
  %".77" = sitofp i8 %".76" to float
  %".78" = load float, ptr %".72", align 4
  %".79" = load half, ptr %".75", align 2
  %".80" = fpext half %".79" to float
  %".81" = fcmp one float %".77",              0x0
  %".82" = select  i1 %".81", float %".78", float %".80"
  store float %".82", ptr %".66", align 4
  %".84" = add i64 %".63", 1
  %".86" = icmp slt i64 %".84", %".60"
  br i1 %".86", label %".61", label %".85"
.85:
  ret void
}

define internal void @"matmul.float32x64.float32x1.float16x64"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr half, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".92", %".88"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr half, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".87", %".69"]
  %".72" = phi  <64 x float> [<float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, %".57"], [%".86", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load float, ptr %".74", align 4
  %".76" = insertelement <64 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".75", i32 0
  %".77" = shufflevector <64 x float> %".76", <64 x float> %".76", <64 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".78" = mul i64 %".71", %".14"
  %".79" = getelementptr half, ptr %".68", i64 %".78"
  %".80" = load <64 x half>, ptr %".79", align 2
  %".81" = fpext <64 x half> %".80" to <64 x float>
  %".82" = getelementptr i8, ptr %".79", i32 8192
  call void @"llvm.prefetch.p0"(ptr %".82", i32 0, i32 3, i32 1)
  %".84" = getelementptr i8, ptr %".79", i32 8256
  call void @"llvm.prefetch.p0"(ptr %".84", i32 0, i32 3, i32 1)
  %".86" = call <64 x float> @"llvm.fmuladd.v64f32"(<64 x float> %".77", <64 x float> %".81", <64 x float> %".72")
  %".87" = add i64 %".71", 1
  %".89" = icmp slt i64 %".87", %".8"
  br i1 %".89", label %".69", label %".88"
.88:
  store <64 x float> %".86", ptr %".62", align 4
  %".92" = add i64 %".59", 1
  %".94" = icmp slt i64 %".92", %".56"
  br i1 %".94", label %".57", label %".93"
.93:
  ret void
}

declare void @"llvm.prefetch.p0"(ptr %".1", i32 %".2", i32 %".3", i32 %".4")

declare <64 x float> @"llvm.fmuladd.v64f32"(<64 x float> %".1", <64 x float> %".2", <64 x float> %".3")

define internal void @"add.float32x8.float32x8.float16x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr half, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".65", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr half, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load <8 x half>, ptr %".59", align 2
  %".62" = fpext <8 x half> %".61" to <8 x float>
  %".63" = fadd <8 x float> %".60", %".62"
  store <8 x float> %".63", ptr %".53", align 4
  %".65" = add i64 %".50", 1
  %".67" = icmp slt i64 %".65", %".47"
  br i1 %".67", label %".48", label %".66"
.66:
  ret void
}

define internal void @"gelu.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".61", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load <8 x float>, ptr %".43", align 4
  %".45" = call <8 x float> @"llvm.fabs.v8f32"(<8 x float> %".44")
  %".46" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> <float 0x3ed693ece0000000, float 0x3ed693ece0000000, float 0x3ed693ece0000000, float 0x3ed693ece0000000, float 0x3ed693ece0000000, float 0x3ed693ece0000000, float 0x3ed693ece0000000, float 0x3ed693ece0000000>, <8 x float> %".45", <8 x float> <float 0x3f09a1fd80000000, float 0x3f09a1fd80000000, float 0x3f09a1fd80000000, float 0x3f09a1fd80000000, float 0x3f09a1fd80000000, float 0x3f09a1fd80000000, float 0x3f09a1fd80000000, float 0x3f09a1fd80000000>)
  %".47" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".46", <8 x float> %".45", <8 x float> <float 0x3f03ecc0e0000000, float 0x3f03ecc0e0000000, float 0x3f03ecc0e0000000, float 0x3f03ecc0e0000000, float 0x3f03ecc0e0000000, float 0x3f03ecc0e0000000, float 0x3f03ecc0e0000000, float 0x3f03ecc0e0000000>)
  %".48" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".47", <8 x float> %".45", <8 x float> <float 0x3f6ad9ae40000000, float 0x3f6ad9ae40000000, float 0x3f6ad9ae40000000, float 0x3f6ad9ae40000000, float 0x3f6ad9ae40000000, float 0x3f6ad9ae40000000, float 0x3f6ad9ae40000000, float 0x3f6ad9ae40000000>)
  %".49" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".48", <8 x float> %".45", <8 x float> <float 0x3f95a5fce0000000, float 0x3f95a5fce0000000, float 0x3f95a5fce0000000, float 0x3f95a5fce0000000, float 0x3f95a5fce0000000, float 0x3f95a5fce0000000, float 0x3f95a5fce0000000, float 0x3f95a5fce0000000>)
  %".50" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".49", <8 x float> %".45", <8 x float> <float 0x3fa9883680000000, float 0x3fa9883680000000, float 0x3fa9883680000000, float 0x3fa9883680000000, float 0x3fa9883680000000, float 0x3fa9883680000000, float 0x3fa9883680000000, float 0x3fa9883680000000>)
  %".51" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".50", <8 x float> %".45", <8 x float> <float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000>)
  %".52" = fmul <8 x float> %".51", %".51"
  %".53" = fmul <8 x float> %".52", %".52"
  %".54" = fmul <8 x float> %".53", %".53"
  %".55" = fmul <8 x float> %".54", %".54"
  %".56" = fadd <8 x float> %".44", %".45"
  %".57" = fdiv <8 x float> %".45", %".55"
  %".58" = fsub <8 x float> %".56", %".57"
  %".59" = fmul <8 x float> %".58", <float 0x3fe0000000000000, float 0x3fe0000000000000, float 0x3fe0000000000000, float 0x3fe0000000000000, float 0x3fe0000000000000, float 0x3fe0000000000000, float 0x3fe0000000000000, float 0x3fe0000000000000>
  store <8 x float> %".59", ptr %".40", align 4
  %".61" = add i64 %".37", 1
  %".63" = icmp slt i64 %".61", %".34"
  br i1 %".63", label %".35", label %".62"
.62:
  ret void
}

declare <8 x float> @"llvm.fabs.v8f32"(<8 x float> %".1")

define internal void @"matmul.float32x1.float32x64.float32x64"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr float, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".86", %".81"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr float, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".80", %".69"]
  %".72" = phi  <64 x float> [<float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, %".57"], [%".79", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load <64 x float>, ptr %".74", align 4
  %".76" = mul i64 %".71", %".14"
  %".77" = getelementptr float, ptr %".68", i64 %".76"
  %".78" = load <64 x float>, ptr %".77", align 4
  %".79" = call <64 x float> @"llvm.fmuladd.v64f32"(<64 x float> %".75", <64 x float> %".78", <64 x float> %".72")
  %".80" = add i64 %".71", 1
  %".82" = icmp slt i64 %".80", %".8"
  br i1 %".82", label %".69", label %".81"
.81:
  %".84" = call reassoc float @"llvm.vector.reduce.fadd.v64f32"(float 0x8000000000000000, <64 x float> %".79")
  store float %".84", ptr %".62", align 4
  %".86" = add i64 %".59", 1
  %".88" = icmp slt i64 %".86", %".56"
  br i1 %".88", label %".57", label %".87"
.87:
  ret void
}

declare float @"llvm.vector.reduce.fadd.v64f32"(float %".1", <64 x float> %".2")

define internal void @"div.float32x8.float32x8.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".61", i32 0
  %".63" = shufflevector <8 x float> %".62", <8 x float> %".62", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".64" = fdiv <8 x float> %".60", %".63"
  store <8 x float> %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"sub.float32x8.float32x8.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".61", i32 0
  %".63" = shufflevector <8 x float> %".62", <8 x float> %".62", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".64" = fsub <8 x float> %".60", %".63"
  store <8 x float> %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"mul.float32x8.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load <8 x float>, ptr %".59", align 4
  %".62" = fmul <8 x float> %".60", %".61"
  store <8 x float> %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"add.float32x8.float32x8.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".61", i32 0
  %".63" = shufflevector <8 x float> %".62", <8 x float> %".62", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".64" = fadd <8 x float> %".60", %".63"
  store <8 x float> %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"sqrt.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load <8 x float>, ptr %".43", align 4
  %".45" = call <8 x float> @"llvm.sqrt.v8f32"(<8 x float> %".44")
  store <8 x float> %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare <8 x float> @"llvm.sqrt.v8f32"(<8 x float> %".1")

define internal void @"div.float32x8.float32x1.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".60", i32 0
  %".62" = shufflevector <8 x float> %".61", <8 x float> %".61", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".63" = load <8 x float>, ptr %".59", align 4
  %".64" = fdiv <8 x float> %".62", %".63"
  store <8 x float> %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"mul.float32x8.float32x8.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".61", i32 0
  %".63" = shufflevector <8 x float> %".62", <8 x float> %".62", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".64" = fmul <8 x float> %".60", %".63"
  store <8 x float> %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"sub.float32x8.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load <8 x float>, ptr %".59", align 4
  %".62" = fsub <8 x float> %".60", %".61"
  store <8 x float> %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"add.float32x8.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load <8 x float>, ptr %".59", align 4
  %".62" = fadd <8 x float> %".60", %".61"
  store <8 x float> %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"_to_copy.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".46", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load <8 x float>, ptr %".43", align 4
  store <8 x float> %".44", ptr %".40", align 4
  %".46" = add i64 %".37", 1
  %".48" = icmp slt i64 %".46", %".34"
  br i1 %".48", label %".35", label %".47"
.47:
  ret void
}

define internal void @"maximum.float32x8.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load <8 x float>, ptr %".56", align 4
  %".61" = load <8 x float>, ptr %".59", align 4
  %".62" = call <8 x float> @"llvm.maximum.v8f32"(<8 x float> %".60", <8 x float> %".61")
  store <8 x float> %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

declare <8 x float> @"llvm.maximum.v8f32"(<8 x float> %".1", <8 x float> %".2")

define internal void @"exp.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load <8 x float>, ptr %".43", align 4
  %".45" = call <8 x float> @"llvm.exp.v8f32"(<8 x float> %".44")
  store <8 x float> %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare <8 x float> @"llvm.exp.v8f32"(<8 x float> %".1")

define internal void @"matmul.float32x64.float32x1.float32x64"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr float, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".87", %".83"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr float, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".82", %".69"]
  %".72" = phi  <64 x float> [<float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, %".57"], [%".81", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load float, ptr %".74", align 4
  %".76" = insertelement <64 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".75", i32 0
  %".77" = shufflevector <64 x float> %".76", <64 x float> %".76", <64 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".78" = mul i64 %".71", %".14"
  %".79" = getelementptr float, ptr %".68", i64 %".78"
  %".80" = load <64 x float>, ptr %".79", align 4
  %".81" = call <64 x float> @"llvm.fmuladd.v64f32"(<64 x float> %".77", <64 x float> %".80", <64 x float> %".72")
  %".82" = add i64 %".71", 1
  %".84" = icmp slt i64 %".82", %".8"
  br i1 %".84", label %".69", label %".83"
.83:
  store <64 x float> %".81", ptr %".62", align 4
  %".87" = add i64 %".59", 1
  %".89" = icmp slt i64 %".87", %".56"
  br i1 %".89", label %".57", label %".88"
.88:
  ret void
}

define internal void @"matmul.float32x1.float32x1.float16x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr half, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".86", %".82"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr half, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".81", %".69"]
  %".72" = phi  float [             0x0, %".57"], [%".80", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load float, ptr %".74", align 4
  %".76" = mul i64 %".71", %".14"
  %".77" = getelementptr half, ptr %".68", i64 %".76"
  %".78" = load half, ptr %".77", align 2
  %".79" = fpext half %".78" to float
  %".80" = call float @"llvm.fmuladd.f32"(float %".75", float %".79", float %".72")
  %".81" = add i64 %".71", 1
  %".83" = icmp slt i64 %".81", %".8"
  br i1 %".83", label %".69", label %".82"
.82:
  store float %".80", ptr %".62", align 4
  %".86" = add i64 %".59", 1
  %".88" = icmp slt i64 %".86", %".56"
  br i1 %".88", label %".57", label %".87"
.87:
  ret void
}

define internal void @"add.float32x1.float32x1.float16x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr half, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".65", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr half, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load half, ptr %".59", align 2
  %".62" = fpext half %".61" to float
  %".63" = fadd float %".60", %".62"
  store float %".63", ptr %".53", align 4
  %".65" = add i64 %".50", 1
  %".67" = icmp slt i64 %".65", %".47"
  br i1 %".67", label %".48", label %".66"
.66:
  ret void
}

define internal void @"tanh.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load <8 x float>, ptr %".43", align 4
  %".45" = call <8 x float> @"llvm.tanh.v8f32"(<8 x float> %".44")
  store <8 x float> %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare <8 x float> @"llvm.tanh.v8f32"(<8 x float> %".1")

define internal void @"mul.float32x8.float32x1.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".60", i32 0
  %".62" = shufflevector <8 x float> %".61", <8 x float> %".61", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".63" = load <8 x float>, ptr %".59", align 4
  %".64" = fmul <8 x float> %".62", %".63"
  store <8 x float> %".64", ptr %".53", align 4
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"_to_copy.float64x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr double, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = fpext float %".44" to double
  store double %".45", ptr %".40", align 8
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

define internal void @"add.float64x1.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr double, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load double, ptr %".59", align 8
  %".62" = fadd double %".60", %".61"
  store double %".62", ptr %".53", align 8
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"exp.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = call float @"llvm.exp.f32"(float %".44")
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare float @"llvm.exp.f32"(float %".1")

define internal void @"matmul.float32x8.float32x1.float16x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr half, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".88", %".84"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr half, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".83", %".69"]
  %".72" = phi  <8 x float> [<float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, %".57"], [%".82", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load float, ptr %".74", align 4
  %".76" = insertelement <8 x float> <float undef, float undef, float undef, float undef, float undef, float undef, float undef, float undef>, float %".75", i32 0
  %".77" = shufflevector <8 x float> %".76", <8 x float> %".76", <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %".78" = mul i64 %".71", %".14"
  %".79" = getelementptr half, ptr %".68", i64 %".78"
  %".80" = load <8 x half>, ptr %".79", align 2
  %".81" = fpext <8 x half> %".80" to <8 x float>
  %".82" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".77", <8 x float> %".81", <8 x float> %".72")
  %".83" = add i64 %".71", 1
  %".85" = icmp slt i64 %".83", %".8"
  br i1 %".85", label %".69", label %".84"
.84:
  store <8 x float> %".82", ptr %".62", align 4
  %".88" = add i64 %".59", 1
  %".90" = icmp slt i64 %".88", %".56"
  br i1 %".90", label %".57", label %".89"
.89:
  ret void
}

define internal void @"matmul.float32x1.float32x8.float32x8"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr float, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".86", %".81"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr float, ptr %".52", i32 %".67"
  br label %".69"
.69:
  %".71" = phi  i64 [0, %".57"], [%".80", %".69"]
  %".72" = phi  <8 x float> [<float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, %".57"], [%".79", %".69"]
  %".73" = mul i64 %".71", %".11"
  %".74" = getelementptr float, ptr %".65", i64 %".73"
  %".75" = load <8 x float>, ptr %".74", align 4
  %".76" = mul i64 %".71", %".14"
  %".77" = getelementptr float, ptr %".68", i64 %".76"
  %".78" = load <8 x float>, ptr %".77", align 4
  %".79" = call <8 x float> @"llvm.fmuladd.v8f32"(<8 x float> %".75", <8 x float> %".78", <8 x float> %".72")
  %".80" = add i64 %".71", 1
  %".82" = icmp slt i64 %".80", %".8"
  br i1 %".82", label %".69", label %".81"
.81:
  %".84" = call reassoc float @"llvm.vector.reduce.fadd.v8f32"(float 0x8000000000000000, <8 x float> %".79")
  store float %".84", ptr %".62", align 4
  %".86" = add i64 %".59", 1
  %".88" = icmp slt i64 %".86", %".56"
  br i1 %".88", label %".57", label %".87"
.87:
  ret void
}

declare float @"llvm.vector.reduce.fadd.v8f32"(float %".1", <8 x float> %".2")

define internal void @"_to_copy.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".46", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr double, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr double, ptr %".30", i32 %".42"
  %".44" = load double, ptr %".43", align 8
  store double %".44", ptr %".40", align 8
  %".46" = add i64 %".37", 1
  %".48" = icmp slt i64 %".46", %".34"
  br i1 %".48", label %".35", label %".47"
.47:
  ret void
}

define internal void @"_to_copy.float64x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr double, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr i64, ptr %".30", i32 %".42"
  %".44" = load i64, ptr %".43", align 8
  %".45" = sitofp i64 %".44" to double
  store double %".45", ptr %".40", align 8
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

define internal void @"div.float64x1.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr double, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load double, ptr %".59", align 8
  %".62" = fdiv double %".60", %".61"
  store double %".62", ptr %".53", align 8
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"floor.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr double, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr double, ptr %".30", i32 %".42"
  %".44" = load double, ptr %".43", align 8
  %".45" = call double @"llvm.floor.f64"(double %".44")
  store double %".45", ptr %".40", align 8
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare double @"llvm.floor.f64"(double %".1")

define internal void @"mul.float64x1.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr double, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load double, ptr %".59", align 8
  %".62" = fmul double %".60", %".61"
  store double %".62", ptr %".53", align 8
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"sub.float64x1.int64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr i64, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".65", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr double, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr i64, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load i64, ptr %".56", align 8
  %".61" = sitofp i64 %".60" to double
  %".62" = load double, ptr %".59", align 8
  %".63" = fsub double %".61", %".62"
  store double %".63", ptr %".53", align 8
  %".65" = add i64 %".50", 1
  %".67" = icmp slt i64 %".65", %".47"
  br i1 %".67", label %".48", label %".66"
.66:
  ret void
}

define internal void @"_to_copy.int64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i64, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr i64, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr double, ptr %".30", i32 %".42"
  %".44" = load double, ptr %".43", align 8
  %".45" = fptosi double %".44" to i64
  store i64 %".45", ptr %".40", align 8
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

define internal void @"fmod.float64x1.float64x1.float64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr double, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr double, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr double, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr double, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr double, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr double, ptr %".43", i32 %".58"
  %".60" = load double, ptr %".56", align 8
  %".61" = load double, ptr %".59", align 8
  %".62" = frem double %".60", %".61"
  store double %".62", ptr %".53", align 8
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

define internal void @"scatter.float32x1.float32x1.int64x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 2
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 3
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 4
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr i32, ptr %".1", i32 5
  %".16" = load i32, ptr %".15"
  %".17" = sext i32 %".16" to i64
  %".18" = getelementptr i32, ptr %".1", i32 6
  %".19" = load i32, ptr %".18"
  %".20" = sext i32 %".19" to i64
  %".21" = getelementptr i32, ptr %".1", i32 7
  %".22" = load i32, ptr %".21"
  %".23" = sext i32 %".22" to i64
  %".24" = getelementptr ptr, ptr %".2", i64 %".17"
  %".25" = load ptr, ptr %".24"
  %".26" = getelementptr float, ptr %".25", i64 %".23"
  %".27" = getelementptr i32, ptr %".3", i64 %".20"
  %".28" = getelementptr i32, ptr %".1", i32 8
  %".29" = load i32, ptr %".28"
  %".30" = sext i32 %".29" to i64
  %".31" = getelementptr i32, ptr %".1", i32 9
  %".32" = load i32, ptr %".31"
  %".33" = sext i32 %".32" to i64
  %".34" = getelementptr i32, ptr %".1", i32 10
  %".35" = load i32, ptr %".34"
  %".36" = sext i32 %".35" to i64
  %".37" = getelementptr ptr, ptr %".2", i64 %".30"
  %".38" = load ptr, ptr %".37"
  %".39" = getelementptr float, ptr %".38", i64 %".36"
  %".40" = getelementptr i32, ptr %".3", i64 %".33"
  %".41" = getelementptr i32, ptr %".1", i32 11
  %".42" = load i32, ptr %".41"
  %".43" = sext i32 %".42" to i64
  %".44" = getelementptr i32, ptr %".1", i32 12
  %".45" = load i32, ptr %".44"
  %".46" = sext i32 %".45" to i64
  %".47" = getelementptr i32, ptr %".1", i32 13
  %".48" = load i32, ptr %".47"
  %".49" = sext i32 %".48" to i64
  %".50" = getelementptr ptr, ptr %".2", i64 %".43"
  %".51" = load ptr, ptr %".50"
  %".52" = getelementptr i64, ptr %".51", i64 %".49"
  %".53" = getelementptr i32, ptr %".3", i64 %".46"
  %".54" = getelementptr i32, ptr %".1", i32 1
  %".55" = load i32, ptr %".54"
  %".56" = sext i32 %".55" to i64
  br label %".57"
.57:
  %".59" = phi  i64 [0, %".5"], [%".76", %".57"]
  %".60" = getelementptr i32, ptr %".27", i64 %".59"
  %".61" = load i32, ptr %".60"
  %".62" = getelementptr float, ptr %".26", i32 %".61"
  %".63" = getelementptr i32, ptr %".40", i64 %".59"
  %".64" = load i32, ptr %".63"
  %".65" = getelementptr float, ptr %".39", i32 %".64"
  %".66" = getelementptr i32, ptr %".53", i64 %".59"
  %".67" = load i32, ptr %".66"
  %".68" = getelementptr i64, ptr %".52", i32 %".67"
  %".69" = load i64, ptr %".68"
  %".70" = sub i64 %".8", 1
  %".71" = call i64 @"llvm.umin.i64"(i64 %".69", i64 %".70")
  %".72" = mul i64 %".71", %".11"
  %".73" = getelementptr float, ptr %".62", i64 %".72"
  %".74" = load float, ptr %".65"
  store float %".74", ptr %".73"
  %".76" = add i64 %".59", 1
  %".78" = icmp slt i64 %".76", %".56"
  br i1 %".78", label %".57", label %".77"
.77:
  ret void
}

define internal void @"add.float32x1.float16x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr half, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".65", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr half, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load half, ptr %".56", align 2
  %".61" = fpext half %".60" to float
  %".62" = load float, ptr %".59", align 4
  %".63" = fadd float %".61", %".62"
  store float %".63", ptr %".53", align 4
  %".65" = add i64 %".50", 1
  %".67" = icmp slt i64 %".65", %".47"
  br i1 %".67", label %".48", label %".66"
.66:
  ret void
}

define internal void @"acos.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 1
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  br label %".35"
.35:
  %".37" = phi  i64 [0, %".5"], [%".47", %".35"]
  %".38" = getelementptr i32, ptr %".18", i64 %".37"
  %".39" = load i32, ptr %".38"
  %".40" = getelementptr float, ptr %".17", i32 %".39"
  %".41" = getelementptr i32, ptr %".31", i64 %".37"
  %".42" = load i32, ptr %".41"
  %".43" = getelementptr float, ptr %".30", i32 %".42"
  %".44" = load float, ptr %".43", align 4
  %".45" = call float @"llvm.acos.f32"(float %".44")
  store float %".45", ptr %".40", align 4
  %".47" = add i64 %".37", 1
  %".49" = icmp slt i64 %".47", %".34"
  br i1 %".49", label %".35", label %".48"
.48:
  ret void
}

declare float @"llvm.acos.f32"(float %".1")

define internal void @"atan2.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = call float @"llvm.atan2.f32"(float %".60", float %".61")
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

declare float @"llvm.atan2.f32"(float %".1", float %".2")

define internal void @"ge.boolx1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr i8, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".66", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr i8, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = fcmp oge float %".60", %".61"
  %".63" = uitofp i1 %".62" to float
  %".64" = fptosi float %".63" to i8
  store i8 %".64", ptr %".53", align 1
  %".66" = add i64 %".50", 1
  %".68" = icmp slt i64 %".66", %".47"
  br i1 %".68", label %".48", label %".67"
.67:
  ret void
}

define internal void @"pow.float32x1.float32x1.float32x1"(ptr %".1", ptr %".2", ptr %".3") nounwind
{
.5:
  %".6" = getelementptr i32, ptr %".1", i32 5
  %".7" = load i32, ptr %".6"
  %".8" = sext i32 %".7" to i64
  %".9" = getelementptr i32, ptr %".1", i32 6
  %".10" = load i32, ptr %".9"
  %".11" = sext i32 %".10" to i64
  %".12" = getelementptr i32, ptr %".1", i32 7
  %".13" = load i32, ptr %".12"
  %".14" = sext i32 %".13" to i64
  %".15" = getelementptr ptr, ptr %".2", i64 %".8"
  %".16" = load ptr, ptr %".15"
  %".17" = getelementptr float, ptr %".16", i64 %".14"
  %".18" = getelementptr i32, ptr %".3", i64 %".11"
  %".19" = getelementptr i32, ptr %".1", i32 8
  %".20" = load i32, ptr %".19"
  %".21" = sext i32 %".20" to i64
  %".22" = getelementptr i32, ptr %".1", i32 9
  %".23" = load i32, ptr %".22"
  %".24" = sext i32 %".23" to i64
  %".25" = getelementptr i32, ptr %".1", i32 10
  %".26" = load i32, ptr %".25"
  %".27" = sext i32 %".26" to i64
  %".28" = getelementptr ptr, ptr %".2", i64 %".21"
  %".29" = load ptr, ptr %".28"
  %".30" = getelementptr float, ptr %".29", i64 %".27"
  %".31" = getelementptr i32, ptr %".3", i64 %".24"
  %".32" = getelementptr i32, ptr %".1", i32 11
  %".33" = load i32, ptr %".32"
  %".34" = sext i32 %".33" to i64
  %".35" = getelementptr i32, ptr %".1", i32 12
  %".36" = load i32, ptr %".35"
  %".37" = sext i32 %".36" to i64
  %".38" = getelementptr i32, ptr %".1", i32 13
  %".39" = load i32, ptr %".38"
  %".40" = sext i32 %".39" to i64
  %".41" = getelementptr ptr, ptr %".2", i64 %".34"
  %".42" = load ptr, ptr %".41"
  %".43" = getelementptr float, ptr %".42", i64 %".40"
  %".44" = getelementptr i32, ptr %".3", i64 %".37"
  %".45" = getelementptr i32, ptr %".1", i32 1
  %".46" = load i32, ptr %".45"
  %".47" = sext i32 %".46" to i64
  br label %".48"
.48:
  %".50" = phi  i64 [0, %".5"], [%".64", %".48"]
  %".51" = getelementptr i32, ptr %".18", i64 %".50"
  %".52" = load i32, ptr %".51"
  %".53" = getelementptr float, ptr %".17", i32 %".52"
  %".54" = getelementptr i32, ptr %".31", i64 %".50"
  %".55" = load i32, ptr %".54"
  %".56" = getelementptr float, ptr %".30", i32 %".55"
  %".57" = getelementptr i32, ptr %".44", i64 %".50"
  %".58" = load i32, ptr %".57"
  %".59" = getelementptr float, ptr %".43", i32 %".58"
  %".60" = load float, ptr %".56", align 4
  %".61" = load float, ptr %".59", align 4
  %".62" = call float @"llvm.pow.f32"(float %".60", float %".61")
  store float %".62", ptr %".53", align 4
  %".64" = add i64 %".50", 1
  %".66" = icmp slt i64 %".64", %".47"
  br i1 %".66", label %".48", label %".65"
.65:
  ret void
}

declare float @"llvm.pow.f32"(float %".1", float %".2")

@"kernels" = global [80 x void (ptr, ptr, ptr)*] [void (ptr, ptr, ptr)* @"eq.boolx1.int64x1.int64x1", void (ptr, ptr, ptr)* @"mul.boolx1.boolx1.float32x1", void (ptr, ptr, ptr)* @"_to_copy.float32x1.boolx1", void (ptr, ptr, ptr)* @"matmul.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"_to_copy.int64x1.float32x1", void (ptr, ptr, ptr)* @"sub.int64x1.int64x1.float64x1", void (ptr, ptr, ptr)* @"minimum.int64x1.float64x1.int64x1", void (ptr, ptr, ptr)* @"sub.int64x1.float64x1.int64x1", void (ptr, ptr, ptr)* @"add.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"mul.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"sqrt.float32x1.float32x1", void (ptr, ptr, ptr)* @"maximum.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"div.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"matmul.float32x8.float32x1.float32x8", void (ptr, ptr, ptr)* @"sub.float64x1.float64x1.float64x1", void (ptr, ptr, ptr)* @"_to_copy.float32x1.float64x1", void (ptr, ptr, ptr)* @"mul.float32x1.float32x1.boolx1", void (ptr, ptr, ptr)* @"maximum.int64x1.int64x1.float64x1", void (ptr, ptr, ptr)* @"div.float32x1.float64x1.int64x1", void (ptr, ptr, ptr)* @"gather.float64x1.float64x1.int64x1", void (ptr, ptr, ptr)* @"gather.float32x1.float32x1.int64x1", void (ptr, ptr, ptr)* @"sub.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"sin.float32x1.float32x1", void (ptr, ptr, ptr)* @"cos.float32x1.float32x1", void (ptr, ptr, ptr)* @"_to_copy.float32x1.float32x1", void (ptr, ptr, ptr)* @"asinh.float32x1.float32x1", void (ptr, ptr, ptr)* @"minimum.int64x1.int64x1.float64x1", void (ptr, ptr, ptr)* @"div.float32x1.int64x1.float64x1", void (ptr, ptr, ptr)* @"eq.boolx1.int64x1.float64x1", void (ptr, ptr, ptr)* @"gather.boolx1.boolx1.int64x1", void (ptr, ptr, ptr)* @"mul.boolx1.boolx1.boolx1", void (ptr, ptr, ptr)* @"where.float32x1.boolx1.float32x1.float32x1", void (ptr, ptr, ptr)* @"minimum.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"log.float32x1.float32x1", void (ptr, ptr, ptr)* @"mul.float32x1.boolx1.float32x1", void (ptr, ptr, ptr)* @"eq.boolx1.float32x1.float32x1", void (ptr, ptr, ptr)* @"where.int64x1.boolx1.float64x1.float64x1", void (ptr, ptr, ptr)* @"minimum.int64x1.int64x1.int64x1", void (ptr, ptr, ptr)* @"gt.boolx1.float32x1.float32x1", void (ptr, ptr, ptr)* @"where.float32x1.boolx1.float32x1.float16x1", void (ptr, ptr, ptr)* @"matmul.float32x64.float32x1.float16x64", void (ptr, ptr, ptr)* @"add.float32x8.float32x8.float16x8", void (ptr, ptr, ptr)* @"gelu.float32x8.float32x8", void (ptr, ptr, ptr)* @"matmul.float32x1.float32x64.float32x64", void (ptr, ptr, ptr)* @"div.float32x8.float32x8.float32x1", void (ptr, ptr, ptr)* @"sub.float32x8.float32x8.float32x1", void (ptr, ptr, ptr)* @"mul.float32x8.float32x8.float32x8", void (ptr, ptr, ptr)* @"add.float32x8.float32x8.float32x1", void (ptr, ptr, ptr)* @"sqrt.float32x8.float32x8", void (ptr, ptr, ptr)* @"div.float32x8.float32x1.float32x8", void (ptr, ptr, ptr)* @"mul.float32x8.float32x8.float32x1", void (ptr, ptr, ptr)* @"sub.float32x8.float32x8.float32x8", void (ptr, ptr, ptr)* @"add.float32x8.float32x8.float32x8", void (ptr, ptr, ptr)* @"_to_copy.float32x8.float32x8", void (ptr, ptr, ptr)* @"maximum.float32x8.float32x8.float32x8", void (ptr, ptr, ptr)* @"exp.float32x8.float32x8", void (ptr, ptr, ptr)* @"matmul.float32x64.float32x1.float32x64", void (ptr, ptr, ptr)* @"matmul.float32x1.float32x1.float16x1", void (ptr, ptr, ptr)* @"add.float32x1.float32x1.float16x1", void (ptr, ptr, ptr)* @"tanh.float32x8.float32x8", void (ptr, ptr, ptr)* @"mul.float32x8.float32x1.float32x8", void (ptr, ptr, ptr)* @"_to_copy.float64x1.float32x1", void (ptr, ptr, ptr)* @"add.float64x1.float64x1.float64x1", void (ptr, ptr, ptr)* @"exp.float32x1.float32x1", void (ptr, ptr, ptr)* @"matmul.float32x8.float32x1.float16x8", void (ptr, ptr, ptr)* @"matmul.float32x1.float32x8.float32x8", void (ptr, ptr, ptr)* @"_to_copy.float64x1.float64x1", void (ptr, ptr, ptr)* @"_to_copy.float64x1.int64x1", void (ptr, ptr, ptr)* @"div.float64x1.float64x1.float64x1", void (ptr, ptr, ptr)* @"floor.float64x1.float64x1", void (ptr, ptr, ptr)* @"mul.float64x1.float64x1.float64x1", void (ptr, ptr, ptr)* @"sub.float64x1.int64x1.float64x1", void (ptr, ptr, ptr)* @"_to_copy.int64x1.float64x1", void (ptr, ptr, ptr)* @"fmod.float64x1.float64x1.float64x1", void (ptr, ptr, ptr)* @"scatter.float32x1.float32x1.int64x1", void (ptr, ptr, ptr)* @"add.float32x1.float16x1.float32x1", void (ptr, ptr, ptr)* @"acos.float32x1.float32x1", void (ptr, ptr, ptr)* @"atan2.float32x1.float32x1.float32x1", void (ptr, ptr, ptr)* @"ge.boolx1.float32x1.float32x1", void (ptr, ptr, ptr)* @"pow.float32x1.float32x1.float32x1"]
define void @"run_program"(ptr %".1", i32 %".2", ptr %".3", ptr %".4") nounwind
{
.6:
  br label %".7"
.7:
  %".9" = phi  i32 [0, %".6"], [%".15", %".7"]
  %".10" = getelementptr [17 x i32], ptr %".1", i32 %".9"
  %".11" = load i32, ptr %".10"
  %".12" = getelementptr [80 x void (ptr, ptr, ptr)*], [80 x void (ptr, ptr, ptr)*]* @"kernels", i32 0, i32 %".11"
  %".13" = load void (ptr, ptr, ptr)*, void (ptr, ptr, ptr)** %".12"
  call void %".13"(ptr %".10", ptr %".3", ptr %".4")
  %".15" = add i32 %".9", 1
  %".17" = icmp slt i32 %".15", %".2"
  br i1 %".17", label %".7", label %".16"
.16:
  ret void
}

define float @"__extendhfsf2"(half %".1") nounwind
{
.3:
  %".4" = bitcast half %".1" to i16
  %".5" = sext i16 %".4" to i32
  %".6" = shl i32 %".5", 13
  %".7" = and i32 %".6", -1879048193
  %".8" = bitcast i32 %".7" to float
  %".9" = fmul float %".8", 0x46f0000000000000
  ret float %".9"
}
